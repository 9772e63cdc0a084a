// Script URLs on a page that enforces Trusted Types.

/** @type {{ createScriptURL(url: string): string } | undefined} */
let policy;

/**
 * @param {string} url Of Blocklab's own worker or of a file beside its script, and never from a user.
 * @returns {string} A TrustedScriptURL, unless the browser has none or the page forbids the policy.
 */
export function toScriptUrl(url) {
  try {
    policy ??= Reflect.get(globalThis, "trustedTypes")?.createPolicy("blocklab", {
      createScriptURL: String,
    });
  } catch {
    // A page may restrict the names of policies and still accept a string.
  }
  return policy?.createScriptURL(url) ?? url;
}

/** @param {unknown} cause The remedy, if this is the browser's rejection of a plain URL. */
export const explainTrustedTypesError = (cause) =>
  cause instanceof TypeError && /Trusted ?(ScriptURL|Type)|Sink type/i.test(cause.message)
    ? "This page enforces Trusted Types. Add blocklab, lit-html and 'allow-duplicates' to trusted-types in its Content Security Policy, or use the iframe embed."
    : undefined;
