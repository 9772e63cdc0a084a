// Choosing the views: by the question that a set of them answers, or one by one.

import { html } from "lit-html";
import { VIEW_SETS } from "../scene/view-sets.js";
import { control, optionButtons } from "../views/controls.js";

const QUESTIONS = Object.keys(VIEW_SETS);

/**
 * @param {import("../scene/fields.js").Scene} scene
 * @param {import("../views/data/actions.js").Change} change
 */
export const viewPicker = (scene, change) => html`
  ${optionButtons({
    label: "Question",
    name: "question",
    options: Object.fromEntries(QUESTIONS.map((question) => [question, question])),
    chosen: QUESTIONS.filter((question) => `${VIEW_SETS[question]}` === `${scene.views}`),
    choose: ([question]) => change({ views: VIEW_SETS[question] }),
  })}
  <details class="more"><summary>All views</summary><div class="card">${control("views", scene, change)}</div></details>`;
