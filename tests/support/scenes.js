// Opening a scene fitted, and changing it.

import { getFigure, waitForState } from "./browser.js";

export const changeScene = (page, patch) =>
  getFigure(page).evaluate((figure, patch) => figure.change(patch, true), patch);

export const createSceneOpener = (lab) => async (t, scene, options) => {
  const page = await lab.open(t, `#at=end&pace=full&${scene}`, options);
  await waitForState(page, "done");
  return page;
};
