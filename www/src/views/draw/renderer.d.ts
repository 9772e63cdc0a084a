// Views draw with a renderer, so that one description serves the screen, PNG and SVG.

import type { Theme } from "../data/theme.js";
import type { Focus, ViewModel } from "../data/view-model.js";

export type { ViewModel };

/** Hit test: the node or groups at a point of the canvas. */
export type Hit = (x: number, y: number) => Focus | null;

export interface Box {
  x: number;
  y: number;
  width: number;
  height: number;
  /** The ratio of the box's size to the canvas's. */
  zoom?: number;
  /** The visible part of the canvas, with its origin at 0, 0. */
  viewport?: { width: number; height: number };
}

export type Path = Pick<CanvasPath, "moveTo" | "lineTo" | "closePath" | "rect"> & {
  arc(x: number, y: number, radius: number, from: number, to: number): void;
};

export interface Style {
  fill?: string;
  stroke?: string;
  width?: number;
  alpha?: number;
  dash?: number[];
}

export interface TextStyle {
  fill?: string;
  align?: "left" | "center" | "right";
  /** In units of the theme's em. */
  size?: number;
  /** `fill` defaults to the foreground colour for bold text, and otherwise to the muted colour. */
  bold?: boolean;
  /** An outline in the panel's colour, for text over marks. */
  halo?: boolean;
}

export interface Renderer {
  begin(width: number, height: number, scale: number, theme: Theme | undefined): void;
  drawShape(style: Style, buildPath: (path: Path) => void): void;
  /** Many small squares, centred on x, y, x, y, ... */
  drawPoints(style: Style, points: number[], size: number): void;
  /** Many thin lines, each x, y, x, y, which darken where they cross. */
  drawHairlines(style: Style, segments: number[]): void;
  /** `y` is the middle of the line. */
  drawText(text: string, x: number, y: number, style?: TextStyle): void;
  /** Stretches the pixels over the box. */
  drawImage(pixels: ImageData, box: Box): void;
  /** Calls `draw` only when `key` changes, and otherwise reuses its output. At most one per view. */
  drawCachedLayer(key: unknown[], draw: (renderer: Renderer) => void): void;
}
