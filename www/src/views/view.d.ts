import type { Actions } from "./data/actions.js";
import type { ViewModel } from "./data/view-model.js";
import type { Box, Hit, Renderer } from "./draw/renderer.js";

export type { Actions, Box, Renderer, ViewModel };

/** A view is a function of a `ViewModel`. `unknown` stands for text or a lit-html template. */
export interface View<Memory = object> {
  title: string;
  /** How to read it. */
  about: string;
  /** It takes a whole row. */
  wide?: boolean;
  /** It is shown once in a comparison, not for each fit. */
  once?: boolean;
  zoomable?: boolean;
  /** Whether a key to the groups goes under it always, or only to those that have names. */
  legend?: "always" | "named";
  /** Its nodes can be coloured by an attribute. */
  colourable?: boolean;
  /** Nodes can be selected in it. */
  selectable?: boolean;
  /** It describes the groups, which the figure has Rust do only when asked. */
  needsGroupSummary?: boolean;
  /** Its caption holds before the fit has begun. */
  needsNoFit?: boolean;
  /** It draws link probabilities, which frames carry only when asked. */
  needsGrid?: boolean;
  /** It draws the search over numbers of groups, which the figure makes only when asked. */
  needsSearch?: boolean;
  /** Why there is nothing to show, if so. */
  notice?(viewModel: ViewModel, actions: Actions): unknown;
  draw?(renderer: Renderer, viewModel: ViewModel, box: Box): Hit | undefined;
  /** The caption, which is also the canvas's text alternative. */
  describe?(viewModel: ViewModel): string;
  /** What goes under the canvas. `memory` is the view's own, and lasts between draws. */
  body?(viewModel: ViewModel, actions: Actions, memory: Memory): unknown;
  isAnimated?(viewModel: ViewModel): boolean;
}
