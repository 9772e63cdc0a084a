// Runs child processes for the scripts.

import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { constants, setPriority } from "node:os";
import { delimiter, join } from "node:path";

export const root = join(import.meta.dirname, "../../");

/** @type {string} */
export const version = JSON.parse(readFileSync(join(root, "package.json"), "utf8")).version;

/** @param {string} name */
export const wasmFolder = (name) => join(root, "target", "wasm", name);

const PATH = [join(root, "node_modules", ".bin"), process.env.PATH].join(delimiter);

/**
 * Runs a program in the project's root, and returns whether its exit status is 0.
 * @param {string} program
 * @param {string[]} args
 * @param {Record<string, string>} [env]
 */
export function tryRun(program, args, env = {}) {
  const options = { cwd: root, env: { ...process.env, PATH, ...env } };
  const { status, error } = spawnSync(program, args, { ...options, stdio: "inherit" });
  if (error) console.error(error.message);
  return status === 0;
}

/**
 * As `tryRun`, but exits if the program fails.
 * @param {string} program
 * @param {string[]} args
 * @param {Record<string, string>} [env]
 */
export function run(program, args, env) {
  if (!tryRun(program, args, env)) fail(`${program} ${args.join(" ")} failed.`);
}

/**
 * Runs a program asynchronously, and returns whether its exit status is 0.
 * @param {string} program
 * @param {string[]} args
 */
export async function succeeds(program, args) {
  const [status] = await once(spawn(program, args, { cwd: root, stdio: "inherit" }), "close");
  return status === 0;
}

/**
 * Runs a program asynchronously at low priority, and captures its stdout and stderr.
 * @param {string} program
 * @param {string[]} args
 */
export async function runAside(program, args) {
  const child = spawn(program, args, { cwd: root });
  if (child.pid) setPriority(child.pid, constants.priority.PRIORITY_LOW);
  let printed = "";
  for (const stream of [child.stdout, child.stderr])
    stream.setEncoding("utf8").on("data", (text) => (printed += text));
  const [status] = await once(child, "close");
  return { passed: status === 0, printed };
}

/**
 * Returns a program's trimmed stdout, or "" if it fails or is missing.
 * @param {string} program
 * @param {string[]} args
 */
export function output(program, args) {
  const { status, stdout } = spawnSync(program, args, {
    cwd: root,
    encoding: "utf8",
    maxBuffer: Infinity,
  });
  return status === 0 ? stdout.trim() : "";
}

/**
 * @param {string} message
 * @returns {never}
 */
export function fail(message) {
  console.error(message);
  process.exit(1);
}
