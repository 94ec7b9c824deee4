// Fills a small polygon: each side adds its signed area to cells, which are then summed along each row.
//
// The loops have whole numbers and next to no branches, since a wrong guess at one costs more than a pixel does. This
// imports no value, since only then does the bundler write its constants into them.

import type { Bounds } from "./list.js";
import type { Matrix } from "./matrix.js";

/** In pixels. */
export const LARGEST_SIDE = 128;
/** A pixel has two to this power steps along each side, and so its area has twice as many bits. */
const STEP_BITS = 8;
const STEPS = 256;
const WHOLE_PIXEL = 65536;
/** Alpha as a weight, which a shift can divide by. */
const WHOLE = 256;

/** A side also touches the next cell to the right, and the next row. */
export const newCells = () => new Int32Array((LARGEST_SIDE + 1) ** 2);
const strideOf = (area: Bounds) => (area.right - area.left + 1) | 0;

/** `value`, or `limit` if that is less. */
const atMost = (value: number, limit: number) => limit + ((value - limit) & ((value - limit) >> 31));

/**
 * `corners` has the x and the y of each, and its last is its first again. The matrix must put them in the area, and
 * no more than a pixel apart. A side then lies in two rows at most, and counts as upright.
 */
export function addPolygon(cells: Int32Array, corners: Float32Array, matrix: Matrix, area: Bounds): void {
  const stride = strideOf(area);
  const a = STEPS * matrix.a;
  const b = STEPS * matrix.b;
  const c = STEPS * matrix.c;
  const d = STEPS * matrix.d;
  const e = STEPS * (matrix.e - area.left) + 0.5;
  const f = STEPS * (matrix.f - area.top) + 0.5;
  let fromX = (a * corners[0] + c * corners[1] + e) | 0;
  let fromY = (b * corners[0] + d * corners[1] + f) | 0;
  for (let index = 2; index < corners.length; index += 2) {
    const x = (a * corners[index] + c * corners[index + 1] + e) | 0;
    const y = (b * corners[index] + d * corners[index + 1] + f) | 0;
    const row = atMost(y, fromY) >> STEP_BITS;
    const rowEnd = (row + 1) << STEP_BITS;
    const upperFall = atMost(y, rowEnd) - atMost(fromY, rowEnd);
    const lowerFall = y - fromY - upperFall;
    const middle = (fromX + x) >> 1;
    const inCell = middle & (STEPS - 1);
    const cell = Math.imul(row, stride) + (middle >> STEP_BITS);
    cells[cell] += Math.imul(upperFall, STEPS - inCell);
    cells[cell + 1] += Math.imul(upperFall, inCell);
    cells[cell + stride] += Math.imul(lowerFall, STEPS - inCell);
    cells[cell + stride + 1] += Math.imul(lowerFall, inCell);
    fromX = x;
    fromY = y;
  }
}

/** Two channels at a time. `weight` is the share of `over`, out of `WHOLE`. */
function mix(under: number, over: number, weight: number): number {
  const rest = WHOLE - weight;
  const redAndBlue = (Math.imul(under & 0xff00ff, rest) + Math.imul(over & 0xff00ff, weight) + 0x800080) | 0;
  const green = (Math.imul(under & 0xff00, rest) + Math.imul(over & 0xff00, weight) + 0x8000) | 0;
  return ((redAndBlue >>> 8) & 0xff00ff) | ((green >>> 8) & 0xff00);
}

/** Source-over, with straight alpha. */
function laidOver(under: number, color: number, weight: number): number {
  if (under >> 24 === -1) return mix(under, color, weight) | 0xff000000;
  if (weight === 0) return under;
  const alpha = weight + ((under >>> 24) * (WHOLE - weight)) / 255;
  return mix(under, color, ((WHOLE * weight) / alpha + 0.5) | 0) | (((255 * alpha) / WHOLE + 0.5) << 24);
}

/** A picture that shapes are laid on. Its colours are pixels, as an `ImageData` holds them. */
export class Sheet {
  readonly #pixels: Int32Array;
  readonly #width: number;
  readonly #background: number;
  /** By weight: the last colour on the background, which is what lies under nearly every pixel of a glyph. */
  readonly #shades = new Int32Array(WHOLE + 1);
  #color: number | null = null;

  constructor(pixels: Int32Array, width: number, background: number) {
    this.#pixels = pixels.fill(background);
    this.#width = width;
    this.#background = background;
  }

  /** Lays an opaque colour on an area, by the coverage in the cells, and empties those. */
  lay(cells: Int32Array, area: Bounds, color: number, alpha: number): void {
    const pixels = this.#pixels;
    const width = this.#width | 0;
    const background = this.#background | 0;
    const shades = this.#shadesOf(color);
    const strength = (WHOLE * alpha + 0.5) | 0;
    const stride = strideOf(area);
    const left = area.left | 0;
    const top = area.top | 0;
    const shownLeft = Math.max(left, 0);
    const shownRight = Math.min(area.right | 0, width);
    const shownBottom = Math.min(area.bottom, pixels.length / width) | 0;
    for (let row = Math.max(top, 0); row < shownBottom; row++) {
      let cell = Math.imul(row - top, stride);
      let coverage = 0;
      for (let hidden = left; hidden < shownLeft && hidden < shownRight; hidden++) coverage += cells[cell++];
      const end = Math.imul(row, width) + shownRight;
      for (let at = Math.imul(row, width) + shownLeft; at < end; at++) {
        coverage = (coverage + cells[cell++]) | 0;
        const share = atMost((coverage ^ (coverage >> 31)) + STEPS / 2, WHOLE_PIXEL);
        const weight = Math.imul(share, strength) >> (2 * STEP_BITS);
        const under = pixels[at];
        pixels[at] = under === background ? shades[weight] : laidOver(under, color, weight);
      }
    }
    cells.fill(0, 0, (area.bottom - top + 1) * stride);
  }

  #shadesOf(color: number): Int32Array {
    if (color !== this.#color) {
      for (let weight = 0; weight <= WHOLE; weight++) this.#shades[weight] = laidOver(this.#background, color, weight);
    }
    this.#color = color;
    return this.#shades;
  }
}
