// A shading as a canvas's fill style: a colour, a gradient or a pattern.

import { newContext } from "./pictures.js";

/** A canvas has no elliptical gradient, so a round one is drawn with this radius in pixels, and stretched. */
const RADIUS = 256;
/** How many pixels past that radius its last colour goes on. */
const RIM = 64;

/** @type {(color: Rgba, tint: Rgba) => string} The tint's alpha is its share. */
function tintedCss(color, tint) {
  const [red, green, blue] = color.map((part, index) => 255 * (part + (tint[index] - part) * tint[3]));
  return `rgb(${red} ${green} ${blue} / ${color[3]})`;
}

/** @type {(gradient: CanvasGradient, fill: Fill, tint: Rgba) => CanvasGradient} */
function withStops(gradient, fill, tint) {
  for (const { place, color } of fill.stops) gradient.addColorStop(place, tintedCss(color, tint));
  return gradient;
}

/** @type {WeakMap<Fill, { tint: string, picture: HTMLCanvasElement }>} The last picture of each fill. */
const pictures = new WeakMap();

/** @type {(fill: Fill, tint: Rgba) => HTMLCanvasElement} Of an image or a radial gradient. */
function pictureOf(fill, tint) {
  const known = pictures.get(fill);
  if (known?.tint === tint.join()) return known.picture;
  const middle = RADIUS + RIM;
  const { width, height } = fill.image ?? { width: 2 * middle, height: 2 * middle };
  const context = newContext(width, height);
  if (fill.image) {
    context.putImageData(fill.image, 0, 0);
    context.globalCompositeOperation = "source-atop";
    context.fillStyle = tintedCss(tint, tint);
  } else {
    context.fillStyle = withStops(context.createRadialGradient(middle, middle, 0, middle, middle, RADIUS), fill, tint);
  }
  context.fillRect(0, 0, width, height);
  pictures.set(fill, { tint: tint.join(), picture: context.canvas });
  return context.canvas;
}

/**
 * The style of a shading, but for its sweep, in the coordinates of its shape.
 * @type {(context: CanvasRenderingContext2D, shading: Shading) => string | CanvasGradient | CanvasPattern}
 */
export function styleOf(context, { source, tint }) {
  if ("color" in source) return tintedCss(source.color, tint);
  const { fill } = source;
  const matrix = new DOMMatrix(source.matrix);
  if (!fill.image && !fill.isRadial) {
    const gradient = context.createLinearGradient(matrix.e, matrix.f, matrix.e + matrix.a, matrix.f + matrix.b);
    return withStops(gradient, fill, tint);
  }
  const picture = pictureOf(fill, tint);
  const pattern = /** @type {CanvasPattern} */ (context.createPattern(picture, "repeat"));
  if (fill.image) pattern.setTransform(matrix.scale(1 / picture.width, 1 / picture.height));
  else pattern.setTransform(matrix.scale(1 / RADIUS).translate(-RADIUS - RIM, -RADIUS - RIM));
  return pattern;
}
