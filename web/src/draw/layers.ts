// Canvases that a group is drawn on before it is laid down.

import { Cache, MEGABYTE } from "./cache.js";
import { bytesOf, newContext, startPlainly } from "./pictures.js";

/** Sides are multiples of this, so that a few layers serve for all sizes. */
const SIDE_STEP = 64;

/** They hold nothing of a scene between frames, so all players share them. */
const layers = new Cache<CanvasRenderingContext2D>(64 * MEGABYTE);
/** How many are in use. */
let depth = 0;

/** Lends an empty canvas of at least this size. */
export function withLayer(width: number, height: number, use: (layer: CanvasRenderingContext2D) => void): void {
  const [layerWidth, layerHeight] = [width, height].map((side) => Math.ceil(side / SIDE_STEP) * SIDE_STEP);
  const key = [depth, layerWidth, layerHeight].join();
  let layer = layers.get(key);
  if (!layer) {
    layer = newContext(layerWidth, layerHeight);
    layers.keep(key, layer, bytesOf(layer.canvas));
  }
  startPlainly(layer);
  layer.clearRect(0, 0, layerWidth, layerHeight);
  depth++;
  try {
    use(layer);
  } finally {
    depth--;
  }
}
