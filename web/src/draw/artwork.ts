import { Cache, MEGABYTE } from "./cache.js";
import type { Fill, Shape } from "./list.js";
import { Sprites } from "./sprites.js";

/** All that is kept from frame to frame of one baked scene's artwork. Its players share one, whatever their sizes. */
export class Artwork {
  readonly shapes = new Cache<Shape>(64 * MEGABYTE);
  readonly grownPaths = new Cache<Path2D>(4 * MEGABYTE);
  readonly polygons = new Cache<Float32Array[]>(4 * MEGABYTE);
  readonly fills = new Cache<Fill>(64 * MEGABYTE);
  /** Blurs, and images and fills in the colours that they were drawn in. */
  readonly pictures = new Cache<HTMLCanvasElement>(32 * MEGABYTE);
  readonly sprites = new Sprites();
}
