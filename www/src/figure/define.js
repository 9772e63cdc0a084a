// Defines <block-lab>, unless another copy of the script already has.

import { BlockLab } from "./element.js";

if (globalThis.customElements && !customElements.get("block-lab"))
  customElements.define("block-lab", BlockLab);
