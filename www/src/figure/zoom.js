// Zooming and panning a canvas, without taking the page's scrolling: the wheel zooms only with
// Ctrl or in a pinch, and a drag pans only once zoomed in, as do Shift and the arrow keys.

/**
 * @typedef {[scale: number, x: number, y: number]} Zoom The offsets are shares of the canvas.
 * @typedef {{ get: () => Zoom, set: (zoom: Zoom) => void }} ZoomState
 */

/** @type {Zoom} */
export const WHOLE = [1, 0, 0];
const CLOSEST = 40;

/**
 * @param {number[]} zoom
 * @returns {Zoom} One that keeps the drawing over the whole canvas.
 */
export function clamped([wanted, x, y]) {
  const scale = Math.min(CLOSEST, Math.max(1, wanted || 1));
  const [left, top] = [x, y].map((offset) => Math.min(0, Math.max(1 - scale, offset || 0)));
  return [scale, left, top];
}

/**
 * @param {Zoom} zoom
 * @param {number} factor
 * @param {number[]} about The point that stays still, as shares of the canvas.
 */
export function zoomed([scale, x, y], factor, [aboutX, aboutY] = [0.5, 0.5]) {
  const applied = clamped([scale * factor])[0] / scale;
  return clamped([
    scale * applied,
    aboutX - (aboutX - x) * applied,
    aboutY - (aboutY - y) * applied,
  ]);
}

/**
 * @param {HTMLCanvasElement} canvas
 * @param {ZoomState} state
 * @returns {() => boolean} Whether the last press was a drag, and so not a click.
 */
export function listenForZoom(canvas, { get, set }) {
  /** @type {Map<number, number[]>} */
  const pointers = new Map();
  let travelled = 0;
  const getPointerPosition = (/** @type {MouseEvent} */ event) => [
    event.offsetX / canvas.clientWidth,
    event.offsetY / canvas.clientHeight,
  ];
  const pan = (/** @type {Zoom} */ [scale, x, y], /** @type {number[]} */ [dx, dy]) =>
    clamped([scale, x + dx, y + dy]);

  canvas.addEventListener(
    "wheel",
    (event) => {
      if (!event.ctrlKey && !event.metaKey) return;
      event.preventDefault();
      set(
        zoomed(
          get(),
          Math.exp(-Math.max(-40, Math.min(40, event.deltaY)) / 100),
          getPointerPosition(event),
        ),
      );
    },
    { passive: false },
  );
  canvas.addEventListener("pointerdown", (event) => {
    pointers.set(event.pointerId, getPointerPosition(event));
    canvas.setPointerCapture(event.pointerId);
    travelled = 0;
  });
  canvas.addEventListener("pointermove", (event) => {
    const [before, now] = [pointers.get(event.pointerId), getPointerPosition(event)];
    if (!before) return;
    const other = [...pointers.values()].find((point) => point !== before);
    const apart = (/** @type {number[]} */ a, /** @type {number[]} */ b) =>
      Math.hypot(a[0] - b[0], a[1] - b[1]);
    pointers.set(event.pointerId, now);
    travelled += apart(now, before);
    if (other) set(zoomed(get(), apart(now, other) / apart(before, other), other));
    else if (get()[0] > 1) set(pan(get(), [now[0] - before[0], now[1] - before[1]]));
  });
  for (const ending of /** @type {const} */ (["pointerup", "pointercancel"])) {
    canvas.addEventListener(ending, (event) => pointers.delete(event.pointerId));
  }
  canvas.addEventListener("keydown", (event) => {
    const move = {
      ArrowLeft: [0.1, 0],
      ArrowRight: [-0.1, 0],
      ArrowUp: [0, 0.1],
      ArrowDown: [0, -0.1],
    }[event.key];
    if (!move || !event.shiftKey || get()[0] === 1) return;
    event.preventDefault();
    set(pan(get(), move));
  });
  return () => travelled > 0.02;
}
