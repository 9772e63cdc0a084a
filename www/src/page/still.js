// The picture that stands in for a figure in feeds, in print and without JavaScript.

import { VIEWS } from "../views/index.js";

const WIDTH = 640;

/**
 * The first view with a picture, as a data URL that is small enough to paste, or nothing.
 * @param {import("../figure/element.js").BlockLab} figure
 */
export async function stillOf(figure) {
  for (const view of figure.scene.views.filter((name) => VIEWS[name].draw)) {
    const bitmap = await figure
      .exportView(view, "png")
      .then((png) => createImageBitmap(png, { resizeWidth: WIDTH, resizeQuality: "high" }))
      .catch(() => null);
    if (!bitmap) continue;
    const { width, height } = bitmap;
    const canvas = Object.assign(document.createElement("canvas"), { width, height });
    canvas.getContext("2d")?.drawImage(bitmap, 0, 0);
    return canvas.toDataURL("image/jpeg", 0.8);
  }
  return "";
}
