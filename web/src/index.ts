// The package. Importing it defines `<kine-type>`.

import { KineTypeElement } from "./element/element.js";

export { Animator } from "./animator.js";
export { Baked } from "./baked.js";
export { CanvasView } from "./canvas-view.js";
export { KineTypeElement, type KineTypeEventMap } from "./element/element.js";
export type { PlayerEventMap, Stage } from "./events.js";
export { Player, type PlayMode, type PlayState } from "./player.js";
export { type Arguments, type Parsed, type ParseOptions, Project } from "./project.js";
export type { Bounds, GlyphState, Scene } from "./scene.js";
export { Table } from "./table.js";

declare global {
  interface HTMLElementTagNameMap {
    "kine-type": KineTypeElement;
  }
}

// A page may load the script twice, by two addresses.
if (globalThis.customElements && !customElements.get("kine-type")) customElements.define("kine-type", KineTypeElement);
