// Motion blur: the mean of several pictures.

import { newContext } from "./pictures.js";

/**
 * Replaces the area of a smear with the mean of its samples. A canvas would round each share to whole levels and shift
 * the colours of what stands still, so they are summed here.
 * @param {CanvasRenderingContext2D} context
 * @param {Smear} smear
 * @param {(context: CanvasRenderingContext2D, entries: Entry[]) => void} paint Replaces all that a canvas holds.
 */
export function paintSmear(context, { area: [left, top, width, height], samples }, paint) {
  const sample = newContext(width, height);
  // Colours are weighted by their alpha, so that a streak over nothing keeps its colour.
  const sums = new Uint32Array(width * height * 4);
  for (const entries of samples) {
    paint(sample, entries);
    const { data } = sample.getImageData(0, 0, width, height);
    for (let at = 0; at < data.length; at += 4) {
      const alpha = data[at + 3];
      if (alpha === 0) continue;
      for (let part = at; part < at + 3; part++) sums[part] += data[part] * alpha;
      sums[at + 3] += alpha;
    }
  }
  const mean = new ImageData(width, height);
  for (let at = 0; at < sums.length; at += 4) {
    const alpha = sums[at + 3];
    if (alpha === 0) continue;
    for (let part = at; part < at + 3; part++) mean.data[part] = sums[part] / alpha;
    mean.data[at + 3] = alpha / samples.length;
  }
  context.putImageData(mean, left, top);
}
