// embed.html: the scene after the # as one figure, for an iframe. It tells its parent its height.

import { fromHash } from "../scene/link.js";
import { appearanceFor, rememberedAppearance } from "./preference.js";

async function show() {
  const { scene, graph, errors } = await fromHash(location.hash);
  const figure = document.createElement("block-lab");
  figure.graph = graph;
  // In a frame it is its author's figure. On its own it is one more page of the site.
  const own = parent === window && appearanceFor(scene, rememberedAppearance());
  figure.scene = { ...scene, ...own };
  if (own) document.documentElement.style.colorScheme = own.theme.replace("auto", "light dark");
  const alert = Object.assign(document.createElement("p"), {
    role: "alert",
    textContent: `This figure's address is damaged. ${errors.join(" ")}`,
  });
  document.body.replaceChildren(...(errors.length ? [alert] : []), figure);
}

new ResizeObserver(() => {
  parent.postMessage(
    { blocklabHeight: Math.ceil(document.documentElement.getBoundingClientRect().height) },
    "*",
  );
}).observe(document.documentElement);
addEventListener("hashchange", show);
show();
