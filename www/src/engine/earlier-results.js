// Results that an earlier release fitted. They keep the settings that they were fitted with, which
// the core may no longer accept or describe.

/** @import { Result, Settings } from "../types.js" */

const COUNTS_SENTENCE = "Edge weights were taken as Poisson counts.";
const RANKS_SENTENCE =
  "Edge weights were turned into small counts by rank, under a Poisson likelihood.";
/** The sentence on the start, and the model's procedure after it. */
const PROCEDURE_PATTERN =
  /The fit started from .*?, (with(?:out)? degree correction[^.]*)\..*?(?= (?:The best of|The largest rank|With \d+% of node|The groups were then|Blocklab's verdict))/;

/** @param {{ weights?: string | null }} settings */
export const hasRankWeights = ({ weights }) => weights === "ranks";

/**
 * A result's settings, with `replacement` in place of `weights: "ranks"`.
 * @template {Settings} Recorded
 * @param {Recorded} settings
 * @param {"log" | "counts"} replacement
 * @returns {Recorded}
 */
export const replaceRankWeights = (settings, replacement) =>
  settings && hasRankWeights(settings) ? { ...settings, weights: replacement } : settings;

/**
 * Makes the core's methods paragraph name the release, the procedure and the weight model that gave `result`.
 * @param {string} paragraph Written with "counts" in place of "ranks".
 * @param {Result} result
 */
export function correctMethods(paragraph, { fittedBy, settings }) {
  const dated = fittedBy
    ? paragraph
        .replace(/(?<=using Blocklab )\S+/, () => fittedBy)
        .replace(PROCEDURE_PATTERN, "The start and the procedure were that release's, $1.")
    : paragraph;
  return hasRankWeights(settings) ? dated.replace(COUNTS_SENTENCE, RANKS_SENTENCE) : dated;
}
