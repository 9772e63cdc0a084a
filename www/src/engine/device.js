// How much memory a fit may use here. A phone ends a tab that takes too much, with no error to catch.

/** The share of its memory that leaves a computer with 8 GB the general limit of 3. */
const SHARE = 3 / 8;
/** For phones and tablets, which hold a tab to less, and of which Apple's do not tell their memory. */
const HANDHELD_GB = 1;

export function deviceBytes() {
  const told = Reflect.get(globalThis.navigator ?? {}, "deviceMemory") ?? Infinity;
  const handheld = globalThis.matchMedia?.("(pointer: coarse)").matches;
  return 1e9 * Math.min(SHARE * told, handheld ? HANDHELD_GB : Infinity);
}
