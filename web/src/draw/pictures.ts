// Canvases of our own, and their colours.

import type { Brush, Picture, Rgba } from "./list.js";
import type { Matrix } from "./matrix.js";

let pictureCount = 0;

export function newContext(width: number, height: number): CanvasRenderingContext2D {
  const canvas = document.createElement("canvas");
  canvas.width = width;
  canvas.height = height;
  return canvas.getContext("2d")!;
}

export function newPicture(canvas: HTMLCanvasElement, matrix: Matrix): Picture {
  return { id: pictureCount++, canvas, matrix };
}

export function bytesOf(canvas: HTMLCanvasElement): number {
  return 4 * canvas.width * canvas.height;
}

function levelOf(part: number): number {
  return Math.round(255 * Math.min(Math.max(part, 0), 1));
}

/** As 0xrrggbb. */
export function packedColor(color: Rgba): number {
  return (levelOf(color[0]) << 16) | (levelOf(color[1]) << 8) | levelOf(color[2]);
}

/** Without its alpha. */
export function cssColor(color: Rgba): string {
  return "#" + packedColor(color).toString(16).padStart(6, "0");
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
