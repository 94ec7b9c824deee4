// A shading as a canvas's fill style: a colour, a gradient or a pattern.

import type { Artwork } from "./artwork.js";
import type { Fill, Rgba, Shading } from "./list.js";
import { multiply, placement } from "./matrix.js";
import { bytesOf, newContext } from "./pictures.js";

/** A canvas has no elliptical gradient, so a round one is drawn with this radius in pixels, and stretched. */
const RADIUS = 256;
/** Its last colour goes on past that radius, to this far from its middle. */
const REACH = 320;

/** The tint's alpha is its share. */
function tintedCss(color: Rgba, tint: Rgba): string {
  const [red, green, blue] = color.map((part, index) => 255 * (part + (tint[index] - part) * tint[3]));
  return `rgb(${red} ${green} ${blue} / ${color[3]})`;
}

function withStops(gradient: CanvasGradient, fill: Fill, tint: Rgba): CanvasGradient {
  for (const { place, color } of fill.stops) gradient.addColorStop(place, tintedCss(color, tint));
  return gradient;
}

/** Of an image or a radial gradient. */
function tileOf(fill: Fill, tint: Rgba, artwork: Artwork): HTMLCanvasElement {
  const key = [fill.index, tint].join();
  const known = artwork.pictures.get(key);
  if (known) return known;

  const { width, height } = fill.image ?? { width: 2 * REACH, height: 2 * REACH };
  const context = newContext(width, height);
  if (fill.image) {
    context.putImageData(fill.image, 0, 0);
    context.globalCompositeOperation = "source-atop";
    context.fillStyle = tintedCss(tint, tint);
  } else {
    context.fillStyle = withStops(context.createRadialGradient(REACH, REACH, 0, REACH, REACH, RADIUS), fill, tint);
  }
  context.fillRect(0, 0, width, height);
  return artwork.pictures.keep(key, context.canvas, bytesOf(context.canvas));
}

/** The style of a shading, but for its sweep, in the coordinates of its shape. */
export function styleOf(
  context: CanvasRenderingContext2D,
  { source, tint }: Shading,
  artwork: Artwork,
): string | CanvasGradient | CanvasPattern {
  if ("color" in source) return tintedCss(source.color, tint);
  const { fill, matrix } = source;
  if (!fill.image && !fill.isRadial) {
    const gradient = context.createLinearGradient(matrix.e, matrix.f, matrix.e + matrix.a, matrix.f + matrix.b);
    return withStops(gradient, fill, tint);
  }
  const tile = tileOf(fill, tint, artwork);
  const pattern = context.createPattern(tile, "repeat")!;
  const fromTile = fill.image
    ? placement(0, 0, 1 / tile.width, 1 / tile.height)
    : placement(-REACH / RADIUS, -REACH / RADIUS, 1 / RADIUS);
  pattern.setTransform(multiply(matrix, fromTile));
  return pattern;
}
