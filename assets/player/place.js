// Where each glyph, underline and strike is on the canvas, for given states.

import { at, CHANNEL } from "./states.js";

const WHITESPACE = 1;

/**
 * A glyph's figure or, with a `bar` (its width and height), one of its bars.
 * @typedef {{ glyph: number, matrix: DOMMatrix, bar?: number[] }} Item
 */

/** @type {(glyphs: number[], levels: Column<number>) => number[]} From left to right, by rule L2 of UAX #9. */
function visualOrder(glyphs, levels) {
  const order = [...glyphs];
  for (let level = glyphs.reduce((most, glyph) => Math.max(most, at(levels, glyph)), 0); level > 0; level--) {
    for (let start = 0; start < order.length; start++) {
      let end = start;
      while (end < order.length && at(levels, order[end]) >= level) end++;
      for (let [left, right] = [start, end - 1]; left < right; left++, right--) {
        [order[left], order[right]] = [order[right], order[left]];
      }
      start = end;
    }
  }
  return order;
}

/** @type {(cell: number[], shift: number, state: number[]) => DOMMatrix} From the cell to the canvas. */
function glyphMatrix([x, y, width, height], shift, state) {
  const { translation, rotation, scale, shear, pivot } = CHANNEL;
  const [pivotX, pivotY] = [state[pivot] * width, state[pivot + 1] * height];
  return new DOMMatrix()
    .translateSelf(x + shift + state[translation] + pivotX, y + state[translation + 1] + pivotY)
    .rotateSelf(state[rotation])
    .scaleSelf(state[scale], state[scale + 1])
    .multiplySelf(new DOMMatrix([1, state[shear + 1], state[shear], 1, 0, 0]))
    .translateSelf(-pivotX, -pivotY);
}

/**
 * Adds a bar, or lengthens the last if this one carries straight on from it, since two would show a seam.
 * @type {(bars: Item[], next: Item & { bar: number[] }, looksAlike: (a: number, b: number) => boolean) => void}
 */
function addBar(bars, next, looksAlike) {
  const last = bars.at(-1);
  if (last?.bar && looksAlike(last.glyph, next.glyph)) {
    const [end, start] = [last.matrix.translate(last.bar[0], 0), next.matrix];
    if (Math.abs(end.e - start.e) + Math.abs(end.f - start.f) < 0.05) {
      last.bar[0] += next.bar[0];
      return;
    }
  }
  bars.push(next);
}

/** @type {(baked: Baked, states: number[][]) => Item[]} The glyphs that show, in logical order, then their bars. */
export function place({ motion, layout, artwork }, states) {
  /** @type {Item[][]} */
  const [glyphItems, ...barItems] = [[], [], []];
  /** @type {(a: number, b: number) => boolean} */
  const looksAlike = (a, b) =>
    at(artwork.glyph_paints, a) === at(artwork.glyph_paints, b) &&
    states[a].every((value, channel) => channel === CHANNEL.letter_spacing || value === states[b][channel]);
  layout.lines.forEach((line, number) => {
    const start = layout.lines[number - 1]?.end ?? 0;
    const glyphs = Array.from({ length: line.end - start }, (_, index) => start + index);
    // Space after a line's last letter would only push the line off its alignment.
    const last = glyphs.findLast((glyph) => !(motion.glyphs.classes[glyph] & WHITESPACE)) ?? 0;
    const spacing = (/** @type {number} */ glyph) => (glyph < last ? states[glyph][CHANNEL.letter_spacing] : 0);
    let shift = -line.anchor * glyphs.reduce((sum, glyph) => sum + spacing(glyph), 0);
    for (const glyph of visualOrder(glyphs, layout.levels)) {
      const [cell, before] = [layout.cells[glyph], at(layout.levels, glyph) % 2 ? spacing(glyph) : 0];
      if (states[glyph][CHANNEL.opacity] > 0) {
        const [matrix, width] = [glyphMatrix(cell, shift + before, states[glyph]), cell[2] + spacing(glyph)];
        glyphItems.push({ glyph, matrix });
        artwork.paints[at(artwork.glyph_paints, glyph)].bars.forEach(([below, thickness], index) => {
          const corner = matrix.translate(-before, line.baseline - cell[1] + below);
          if (width > 0) addBar(barItems[index], { glyph, matrix: corner, bar: [width, thickness] }, looksAlike);
        });
      }
      shift += spacing(glyph);
    }
  });
  return glyphItems.sort((a, b) => a.glyph - b.glyph).concat(...barItems);
}
