import { Cache } from "./cache.js";
import type { Fill, Picture, Shape } from "./list.js";

const MEGABYTE = 2 ** 20;

/** All that is kept from frame to frame of one baked scene's artwork. Its players share one, whatever their sizes. */
export class Artwork {
  readonly shapes = new Cache<Shape>(64 * MEGABYTE);
  readonly fills = new Cache<Fill>(64 * MEGABYTE);
  readonly blurs = new Cache<{ content: number[]; picture: Picture }>(32 * MEGABYTE);
  /** Pictures and fills in the colours that they were drawn in. */
  readonly recolorings = new Cache<HTMLCanvasElement>(32 * MEGABYTE);
}
