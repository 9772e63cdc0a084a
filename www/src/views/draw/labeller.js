// Finding room for text beside marks, so that no two pieces overlap and none leaves the canvas.

import { widthOf } from "./measure.js";

/** The side of a cell of the grid that records what is taken, in pixels. */
const CELL = 2;
/** A cell holds nothing, a mark that text should avoid, or something that text must not cover. */
const [FREE, MARK, TEXT] = [0, 1, 2];
/** Right, left, above, below, and the corners. */
const DIRECTIONS = [0, 4, 6, 2, 7, 1, 5, 3].map((eighth) => (eighth * Math.PI) / 4);

export class Labeller {
  #renderer;
  #theme;
  #columns;
  #rows;
  #taken;

  /**
   * @param {import("./renderer.js").Renderer} renderer
   * @param {import("../data/theme.js").Theme} theme
   * @param {import("./renderer.js").Box} box
   */
  constructor(renderer, theme, box) {
    const { width, height } = box.viewport ?? box;
    this.#renderer = renderer;
    this.#theme = theme;
    this.#columns = Math.floor(width / CELL);
    this.#rows = Math.floor(height / CELL);
    this.#taken = new Uint8Array(this.#columns * this.#rows);
  }

  /** @type {(x: number, y: number) => boolean} */
  sees(x, y) {
    return x >= 0 && y >= 0 && x < this.#columns * CELL && y < this.#rows * CELL;
  }

  /** @param {number[]} edges Left, top, right and bottom. @param {number} holder */
  #take([left, top, right, bottom], holder) {
    const [from, to] = [
      Math.max(0, Math.floor(left / CELL)),
      Math.min(this.#columns, Math.ceil(right / CELL)),
    ];
    for (
      let row = Math.max(0, Math.floor(top / CELL));
      row < Math.min(this.#rows, bottom / CELL);
      row++
    )
      for (let at = row * this.#columns + from; at < row * this.#columns + to; at++)
        this.#taken[at] = Math.max(this.#taken[at], holder);
  }

  /** @param {number[]} edges @param {number} most What it may cover. */
  #fits([left, top, right, bottom], most) {
    if (!this.sees(left, top) || !this.sees(right, bottom)) return false;
    for (let row = Math.floor(top / CELL); row < bottom / CELL; row++)
      for (let column = Math.floor(left / CELL); column < right / CELL; column++)
        if (this.#taken[row * this.#columns + column] > most) return false;
    return true;
  }

  /**
   * Keeps text off a round mark: always if it is `firm`, and otherwise where it can.
   * @type {(x: number, y: number, radius: number, firm?: boolean) => void}
   */
  avoid(x, y, radius, firm) {
    const half = firm ? radius : 0.7 * radius;
    this.#take([x - half, y - half, x + half, y + half], firm ? TEXT : MARK);
  }

  /**
   * Writes text beside a round mark, and says whether there was room.
   * @param {string} text
   * @param {number[]} mark Its x, y and radius.
   * @param {import("./renderer.js").TextStyle & { reach?: number, unseen?: boolean, toward?: number }} [style] `reach` is
   *   how many lines away it may go, with a leader. `unseen` only takes the room, and `toward` is the
   *   angle to try first.
   */
  write(text, [x, y, radius], { reach = 0, unseen, toward, ...style } = {}) {
    const line = 1.05 * (style.size ?? 1) * this.#theme.em;
    const [across, up] = [widthOf(this.#theme, text, style) / 2 + 1, line / 2];
    const lines = Array.from({ length: reach + 1 }, (_, at) => at);
    const tries = [
      ...lines.slice(0, 3).map((away) => [away, FREE]),
      ...lines.map((away) => [away, MARK]),
    ];
    const angles =
      toward === undefined
        ? DIRECTIONS
        : [...DIRECTIONS].sort((a, b) => Math.cos(b - toward) - Math.cos(a - toward));
    for (const [away, most] of tries)
      for (const angle of angles) {
        const [dx, dy, gap] = [Math.cos(angle), Math.sin(angle), radius + 3 + away * line];
        const [centreX, centreY] = [
          x + gap * dx + across * Math.round(dx),
          y + gap * dy + up * Math.round(dy),
        ];
        const edges = [centreX - across, centreY - up, centreX + across, centreY + up];
        if (!this.#fits(edges, most)) continue;
        this.#take(edges, TEXT);
        if (unseen) return true;
        if (away > 0)
          this.#renderer.drawShape(
            { stroke: this.#theme.foreground, alpha: 0.55, width: 0.8, dash: [2, 2] },
            (path) => {
              path.moveTo(x + radius * dx, y + radius * dy);
              path.lineTo(x + gap * dx, y + gap * dy);
            },
          );
        this.#renderer.drawText(text, centreX, centreY, { halo: true, ...style });
        return true;
      }
    return false;
  }
}
