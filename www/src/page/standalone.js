// The figure's script for a file that may make no request.

/**
 * The text of one script element that defines <block-lab> with every view.
 * @param {(path: string) => Promise<string>} textOf Fetches a file of this release.
 */
export async function standaloneScript(textOf) {
  const scripts = await Promise.all(["pkg/views.js", "pkg/blocklab.js"].map(textOf));
  return scripts.join("\n").replace(/<(?=\/script|script|!--)/gi, "\\x3c");
}
