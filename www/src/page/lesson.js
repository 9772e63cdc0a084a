// A lesson's only script beside the figures' own: it keeps them in the reader's theme and type size.

import { showAppearance } from "./appearance.js";
import { rememberedAppearance } from "./preference.js";

/** @param {import("./preference.js").Appearance} appearance */
function apply(appearance) {
  showAppearance(appearance, apply);
  for (const figure of document.querySelectorAll("block-lab")) {
    figure.setAttribute("theme", appearance.theme);
    figure.toggleAttribute("large", appearance.large);
  }
}

apply(rememberedAppearance());
