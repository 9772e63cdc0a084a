// The oldest browsers that Blocklab works in. compatibility.js holds the code to them.

/** By their names in MDN's data, with esbuild's name and the one that people know. */
export const BROWSERS = /** @type {const} */ ({
  chrome: { version: "111", target: "chrome", title: "Chrome" },
  firefox: { version: "121", target: "firefox", title: "Firefox" },
  safari: { version: "16.4", target: "safari", title: "Safari" },
  safari_ios: { version: "16.4", target: "ios", title: "iOS" },
});

/** With this, esbuild rewrites newer syntax and adds the CSS prefixes that they need. */
export const TARGET = ["es2022", ...Object.values(BROWSERS).map((one) => one.target + one.version)];

export const IN_WORDS = new Intl.ListFormat("en-GB", { type: "disjunction" }).format(
  Object.values(BROWSERS).map(({ title, version }) => `${title} ${version}`),
);
