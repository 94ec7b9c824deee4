// Pictures of what is drawn again and again at one size. Copying one to whole pixels is several times as quick as
// filling a path or stretching an image, and as sharp: there is one for each place within a pixel.

import { boundsOf, pixelsOf } from "./bounds.js";
import { Cache, MEGABYTE } from "./cache.js";
import { type Ink, PLAIN_INK } from "./ink.js";
import { keyOf } from "./key.js";
import { withLayer } from "./layers.js";
import type { Entry } from "./list.js";
import { type Matrix, multiply, placement, stretchOf } from "./matrix.js";
import { bytesOf } from "./pictures.js";

/** How many places a pixel has. With fewer, sprites are further from the native frame than paths are. */
const PLACES_ACROSS = 16;
const PLACES_DOWN = 8;
/** A wide blur needs fewer. */
const PLACES_IN_DEVIATION = 24;
/** In pixels. A larger path is filled as quickly as it is copied. */
const LARGEST_AREA = 2 ** 18;
/** Making a sprite costs as much as several draws, so it waits until a thing has been drawn this often. */
const DRAWS_BEFORE_SPRITE = 4;
/** When this many things have been counted, the counting starts again. */
const MOST_COUNTED = 2 ** 14;
/** How many pixels of sprites a frame may make, so that a page of still text does not stutter. */
const FRAME_BUDGET = 2 ** 17;
/** Each counts as this many pixels more than it has. */
const SPRITE_COST = 2 ** 12;

export interface Sprite {
  bitmap: ImageBitmap;
  /** From the pixel that holds the origin of what it shows. */
  left: number;
  top: number;
}

/** Draws one entry. */
export type Paint = (context: CanvasRenderingContext2D, matrix: Matrix, ink: Ink) => void;

let scratch: OffscreenCanvas | undefined;

/** The nearest of so many places in a pixel, from its start. */
function placeInPixel(position: number, placeCount: number): number {
  return Math.round((position - Math.floor(position)) * placeCount) / placeCount;
}

/** Null for what is empty or too large, and in a browser that cannot make a bitmap at once. */
function makeSprite(entry: Entry, matrix: Matrix, paint: Paint): Sprite | null {
  const { left, top, right, bottom } = pixelsOf(boundsOf(entry, matrix));
  const width = right - left;
  const height = bottom - top;
  if (!(width * height <= LARGEST_AREA) || typeof OffscreenCanvas === "undefined") return null;

  const canvas = (scratch ??= new OffscreenCanvas(width, height));
  // A canvas fills a path only to a quarter of a pixel. Drawing twice as finely wins back what the places lose.
  const scale = "shape" in entry ? 2 : 1;
  withLayer(scale * width, scale * height, (layer) => {
    paint(layer, multiply(placement(-scale * left, -scale * top, scale), matrix), PLAIN_INK);
    canvas.width = width;
    canvas.height = height;
    canvas.getContext("2d")!.drawImage(layer.canvas, 0, 0, scale * width, scale * height, 0, 0, width, height);
  });
  return { bitmap: canvas.transferToImageBitmap(), left, top };
}

export class Sprites {
  readonly #sprites = new Cache<Sprite>(32 * MEGABYTE);
  readonly #drawCounts = new Map<number, number>();
  #budget = 0;

  startFrame(): void {
    this.#budget = FRAME_BUDGET;
  }

  /**
   * The sprite of a draw or a blurred group with this matrix, if it is worth one. `look` is the key of what `paint`
   * draws. What is turned has none, since it is seldom seen twice at one angle.
   */
  find(entry: Entry, look: number, matrix: Matrix, paint: Paint): Sprite | null {
    const isDraw = "shape" in entry;
    if (matrix.b !== 0 || matrix.c !== 0 || (isDraw && entry.isCrisp)) return null;
    const mostPlaces = isDraw ? Infinity : Math.ceil(PLACES_IN_DEVIATION / (entry.blur * stretchOf(matrix)));
    const x = placeInPixel(matrix.e, Math.min(PLACES_ACROSS, mostPlaces));
    const y = placeInPixel(matrix.f, Math.min(PLACES_DOWN, mostPlaces));
    const key = keyOf([x, y, matrix.a, matrix.d], look);
    const known = this.#sprites.get(key);
    if (known) return known;
    if (this.#countDraw(key) < DRAWS_BEFORE_SPRITE || this.#budget <= 0) return null;

    this.#drawCounts.delete(key);
    const sprite = makeSprite(entry, placement(x, y, matrix.a, matrix.d), paint);
    if (!sprite) return null;
    this.#budget -= sprite.bitmap.width * sprite.bitmap.height + SPRITE_COST;
    return this.#sprites.keep(key, sprite, bytesOf(sprite.bitmap));
  }

  #countDraw(key: number): number {
    if (this.#drawCounts.size >= MOST_COUNTED) this.#drawCounts.clear();
    const count = (this.#drawCounts.get(key) ?? 0) + 1;
    this.#drawCounts.set(key, count);
    return count;
  }
}
