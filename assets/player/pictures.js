// Canvases of our own: images, recoloured copies and blurs.

/** @type {(width: number, height: number) => CanvasRenderingContext2D} */
export function newContext(width, height) {
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  return /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
}

/** @type {(color: Rgba) => string} Without its alpha. */
export const cssColor = ([red, green, blue]) => `rgb(${red * 255} ${green * 255} ${blue * 255})`;

/** @type {WeakMap<ImageData, HTMLCanvasElement>} */
const imageCanvases = new WeakMap();

/**
 * An image inside a margin of one pixel. Browsers snap an upright image's edges to whole pixels, unless they are
 * transparent.
 * @type {(pixels: ImageData) => HTMLCanvasElement}
 */
export function withMargin(pixels) {
  let canvas = imageCanvases.get(pixels);
  if (!canvas) {
    const context = newContext(pixels.width + 2, pixels.height + 2);
    context.putImageData(pixels, 1, 1);
    canvas = context.canvas;
    imageCanvases.set(pixels, canvas);
  }
  return canvas;
}

const recoloring = newContext(1, 1);

/**
 * A picture in the colour of a brush, but not its alpha. The result is good until the next call.
 * @type {(picture: HTMLCanvasElement, brush: Brush | null) => HTMLCanvasElement}
 */
export function recolored(picture, brush) {
  const isWhite = brush?.color.slice(0, 3).every((part) => part === 1);
  if (!brush || (brush.multiplies && isWhite)) return picture;
  // Setting the size also clears the canvas.
  Object.assign(recoloring.canvas, { width: picture.width, height: picture.height });
  recoloring.fillStyle = cssColor(brush.color);
  recoloring.fillRect(0, 0, picture.width, picture.height);
  if (brush.multiplies) {
    recoloring.globalCompositeOperation = "multiply";
    recoloring.drawImage(picture, 0, 0);
  }
  recoloring.globalCompositeOperation = "destination-in";
  recoloring.drawImage(picture, 0, 0);
  return recoloring.canvas;
}

/**
 * The blurred shape of a picture, in black. Safari has no canvas filters, so the picture is drawn out of sight and casts
 * its shadow in.
 * @type {(picture: HTMLCanvasElement, deviation: number) => HTMLCanvasElement}
 */
export function blurredShape(picture, deviation) {
  const context = newContext(picture.width, picture.height);
  Object.assign(context, { shadowColor: "#000", shadowBlur: 2 * deviation, shadowOffsetX: picture.width });
  context.drawImage(picture, -picture.width, 0);
  return context.canvas;
}

/**
 * A picture blurred in its own colours. It stays sharp in a browser with no canvas filters.
 * @type {(picture: HTMLCanvasElement, deviation: number) => HTMLCanvasElement}
 */
export function blurredColors(picture, deviation) {
  const context = newContext(picture.width, picture.height);
  context.filter = `blur(${deviation}px)`;
  context.drawImage(picture, 0, 0);
  return context.canvas;
}

/**
 * Multiplies the alpha of a picture by a gain of 1 or more.
 * @type {(picture: HTMLCanvasElement, gain: number) => HTMLCanvasElement}
 */
export function strengthened(picture, gain) {
  const context = /** @type {CanvasRenderingContext2D} */ (picture.getContext("2d"));
  context.filter = "none";
  context.shadowColor = "transparent";
  context.globalCompositeOperation = "lighter";
  for (let left = gain; left > 1; left /= 2) {
    context.globalAlpha = Math.min(left - 1, 1);
    context.drawImage(picture, 0, 0);
  }
  return picture;
}
