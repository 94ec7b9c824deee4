// Motion blur: the mean of several pictures.

import type { Entry, Smear } from "./list.js";
import { newContext } from "./pictures.js";

/**
 * Replaces the area of a smear with the mean of its samples. A canvas would round each share to whole levels and shift
 * the colours of what stands still, so they are summed here. `paint` replaces all that a canvas holds.
 */
export function paintSmear(
  context: CanvasRenderingContext2D,
  { left, top, width, height, samples }: Smear,
  paint: (context: CanvasRenderingContext2D, entries: Entry[]) => void,
): void {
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
  const { data } = mean;
  for (let at = 0; at < sums.length; at += 4) {
    const alpha = sums[at + 3];
    if (alpha === 0) continue;
    for (let part = at; part < at + 3; part++) data[part] = sums[part] / alpha;
    data[at + 3] = alpha / samples.length;
  }
  context.putImageData(mean, left, top);
}
