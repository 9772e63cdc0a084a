// Opening a URL in the browsers that Playwright cannot drive as Debian ships them.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { createServer } from "node:net";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { onPath } from "../../scripts/lib/browser.js";
import { needs } from "../packaging/scratch.js";

const FIREFOX = ["firefox-esr", "firefox"];

/** Disables DNS and background network requests. */
const PREFERENCES = {
  "network.dns.disabled": true,
  "network.trr.mode": 5,
  "network.proxy.type": 0,
  "network.captive-portal-service.enabled": false,
  "network.connectivity-service.enabled": false,
  "app.normandy.enabled": false,
  "browser.newtabpage.enabled": false,
  "browser.region.network.url": "",
  "browser.safebrowsing.malware.enabled": false,
  "browser.safebrowsing.phishing.enabled": false,
  "datareporting.policy.dataSubmissionEnabled": false,
  "dom.push.connection.enabled": false,
  "extensions.update.enabled": false,
  "media.gmp-manager.updateEnabled": false,
};

/** Starts a program in its own process group, so that its children can be killed with it. */
function startProcessGroup(program, args, home, env = {}) {
  const child = spawn(program, args, {
    stdio: "ignore",
    detached: true,
    env: { ...process.env, HOME: home, ...env },
  });
  const killGroup = () => child.exitCode === null && !child.signalCode && process.kill(-child.pid);
  // A separate process group does not receive the terminal's SIGINT.
  process.once("SIGINT", () => process.exit(130)).once("exit", killGroup);
  const exited = once(child, "exit");
  return { exited, close: () => Promise.all([killGroup(), exited]) };
}

function launchFirefox(url, home) {
  const preferences = Object.entries(PREFERENCES).map(
    ([name, value]) => `user_pref("${name}", ${JSON.stringify(value)});\n`,
  );
  writeFileSync(join(home, "user.js"), preferences.join(""));
  return startProcessGroup(
    onPath(FIREFOX),
    ["--headless", "--no-remote", "--profile", home, url],
    home,
  );
}

async function findFreePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}

/** WebKitGTK has no headless mode, so it gets a display of its own. */
async function launchWebKit(url, home) {
  const port = await findFreePort();
  const args = ["--auto-servernum", "WebKitWebDriver", `--port=${port}`];
  const driver = startProcessGroup("xvfb-run", args, home, { TMPDIR: home, GDK_BACKEND: "x11" });
  const driverUrl = `http://127.0.0.1:${port}/`;
  const sendCommand = async (path, body) => {
    const response = await fetch(driverUrl + path, { method: "POST", body: JSON.stringify(body) });
    const { value } = await response.json();
    if (!response.ok) throw new Error(`WebKitWebDriver: ${value.message}`);
    return value;
  };
  try {
    for (
      let attempt = 0;
      attempt < 300 && !(await fetch(`${driverUrl}status`).catch(() => null));
      attempt++
    )
      await sleep(100);
    const capabilities = { alwaysMatch: { pageLoadStrategy: "none" } };
    const { sessionId } = await sendCommand("session", { capabilities });
    await sendCommand(`session/${sessionId}/url`, { url });
    return driver;
  } catch (error) {
    await driver.close();
    throw error;
  }
}

/** `open` takes a URL and an empty directory, and gives `close` and the promise `exited`. */
export const ENGINES = [
  { name: "Firefox", open: launchFirefox, ...needs(...FIREFOX) },
  {
    name: "WebKit",
    open: launchWebKit,
    skip: needs("WebKitWebDriver").skip || needs("xvfb-run").skip,
  },
];
