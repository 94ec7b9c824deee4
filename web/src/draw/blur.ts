// Blurred pictures of groups, which are kept while their content stays the same.

import type { Artwork } from "./artwork.js";
import { BLUR_REACH } from "./bounds.js";
import { keyOf } from "./key.js";
import type { Group, Picture } from "./list.js";
import { detailOf, type Matrix, placement } from "./matrix.js";
import { bytesOf, newContext } from "./pictures.js";

/** A wider blur is made at a lower resolution, where its deviation is this many pixels. */
const WIDEST_DEVIATION = 4;
const LARGEST_SIDE = 1024;

export function isOneColor(group: Group): boolean {
  return group.brush?.multiplies === false;
}

/** Safari has no canvas filters, so the picture is drawn out of sight and casts its shadow in. The result is black. */
function blurShape(context: CanvasRenderingContext2D, sharp: HTMLCanvasElement, deviation: number): void {
  context.shadowColor = "#000";
  context.shadowBlur = 2 * deviation;
  context.shadowOffsetX = sharp.width;
  context.drawImage(sharp, -sharp.width, 0);
  context.shadowColor = "transparent";
}

/** It stays sharp in a browser with no canvas filters. */
function blurColors(context: CanvasRenderingContext2D, sharp: HTMLCanvasElement, deviation: number): void {
  context.filter = `blur(${deviation}px)`;
  context.drawImage(sharp, 0, 0);
  context.filter = "none";
}

/** Multiplies the alpha of a canvas by a gain of 1 or more. */
function strengthen(context: CanvasRenderingContext2D, gain: number): void {
  context.globalCompositeOperation = "lighter";
  for (let left = gain; left > 1; left /= 2) {
    context.globalAlpha = Math.min(left - 1, 1);
    context.drawImage(context.canvas, 0, 0);
  }
}

/**
 * A group that has bounds, blurred finely enough to be drawn with `matrix`. `paint` draws its entries on a canvas, with
 * the matrix that it is given.
 */
export function blurredPicture(
  group: Group,
  matrix: Matrix,
  artwork: Artwork,
  paint: (context: CanvasRenderingContext2D, matrix: Matrix) => void,
): Picture {
  const { left, top, right, bottom } = group.bounds!;
  const margin = BLUR_REACH * group.blur;
  const width = right - left + 2 * margin;
  const height = bottom - top + 2 * margin;
  const scale = Math.min(detailOf(matrix), WIDEST_DEVIATION / group.blur, LARGEST_SIDE / Math.max(width, height));
  const key = keyOf([scale, Number(isOneColor(group))], group.key);
  const toGroup = placement(left - margin, top - margin, 1 / scale);
  const known = artwork.pictures.get(key);
  if (known) return { key, canvas: known, matrix: toGroup };

  const sharp = newContext(Math.ceil(width * scale) + 1, Math.ceil(height * scale) + 1);
  paint(sharp, placement((margin - left) * scale, (margin - top) * scale, scale));
  const blurred = newContext(sharp.canvas.width, sharp.canvas.height);
  const blur = isOneColor(group) ? blurShape : blurColors;
  blur(blurred, sharp.canvas, group.blur * scale);
  strengthen(blurred, group.gain);
  artwork.pictures.keep(key, blurred.canvas, bytesOf(blurred.canvas));
  return { key, canvas: blurred.canvas, matrix: toGroup };
}
