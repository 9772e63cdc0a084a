// A formula in plain text, set as MathML.

import { mathml } from "lit-html";

/** A word or one symbol, with its subscript and superscript. */
const TERM = /([A-Za-z]{2,}|.)(?:_([a-z\d]+))?(?:\^\{(.+?)\})?/gu;
/** MathML spaces operators, but would run "log σ" together. */
const GAP = /(?<=[\p{L}\d)}]) (?=[\p{L}(])/gu;
const THIN_SPACE = "\u2009";

/** @param {string} text */
function token(text) {
  if (text === " ") return text;
  if (text === THIN_SPACE) return mathml`<mspace width="0.17em"/>`;
  if (/\p{L}/u.test(text)) return mathml`<mi>${text}</mi>`;
  return /\d/.test(text) ? mathml`<mn>${text}</mn>` : mathml`<mo stretchy="false">${text}</mo>`;
}

/**
 * @param {string} text In "π_ik^{a_k − 1}", a subscript is letters or digits, and a superscript is in braces.
 * @returns {unknown[]} The children of a math element.
 */
export const typeset = (text) =>
  [...text.replace(GAP, THIN_SPACE).matchAll(TERM)].map(([, base, below = "", above = ""]) =>
    below || above
      ? mathml`<msubsup>${token(base)}<mrow>${[...below].map(token)}</mrow><mrow>${typeset(above)}</mrow></msubsup>`
      : token(base),
  );
