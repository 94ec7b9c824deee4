// Canvases of our own, and their colours.

import type { Brush, Rgba } from "./list.js";

export function newContext(width: number, height: number): CanvasRenderingContext2D {
  const canvas = document.createElement("canvas");
  canvas.width = width;
  canvas.height = height;
  return canvas.getContext("2d")!;
}

/** Sets a canvas up to draw in its own pixels. */
export function startPlainly(
  context: CanvasRenderingContext2D,
  operation: GlobalCompositeOperation = "source-over",
  alpha = 1,
): void {
  context.resetTransform();
  context.globalCompositeOperation = operation;
  context.globalAlpha = alpha;
  context.imageSmoothingEnabled = true;
  context.imageSmoothingQuality = "low";
}

export function bytesOf({ width, height }: HTMLCanvasElement | ImageBitmap): number {
  return 4 * width * height;
}

export function levelOf(part: number): number {
  return Math.round(255 * Math.min(Math.max(part, 0), 1));
}

/** As 0xrrggbb. */
function packedColor(color: Rgba): number {
  return (levelOf(color[0]) << 16) | (levelOf(color[1]) << 8) | levelOf(color[2]);
}

/** Most glyphs have the colour of the one before, and a canvas need not parse the same string again. */
let lastColor = { packed: -1, css: "" };

/** Without its alpha. */
export function cssColor(color: Rgba): string {
  const packed = packedColor(color);
  if (packed !== lastColor.packed) lastColor = { packed, css: "#" + packed.toString(16).padStart(6, "0") };
  return lastColor.css;
}

/** One number for a brush, but for its alpha. A float holds it exactly. */
export function brushNumber(brush: Brush): number {
  const color = packedColor(brush.color);
  return brush.multiplies ? -1 - color : color;
}

/** Whether a picture looks different in this brush, but for its alpha. */
export function recolors(brush: Brush): boolean {
  return !brush.multiplies || packedColor(brush.color) !== 0xffffff;
}

/** Fills an empty canvas with a picture in the colour of a brush, but not its alpha. */
export function drawRecolored(context: CanvasRenderingContext2D, picture: HTMLCanvasElement, brush: Brush): void {
  context.fillStyle = cssColor(brush.color);
  context.fillRect(0, 0, picture.width, picture.height);
  if (brush.multiplies) {
    context.globalCompositeOperation = "multiply";
    context.drawImage(picture, 0, 0);
  }
  context.globalCompositeOperation = "destination-in";
  context.drawImage(picture, 0, 0);
}
