// A frame of many small, plain glyphs. A canvas has a high price for each fill, so these are filled here, and handed over
// as one picture.

import type { Artwork } from "./artwork.js";
import { boundsOf } from "./bounds.js";
import { LARGEST_SIDE, Sheet, addPolygon, newCells } from "./coverage.js";
import { polygonOf } from "./grown.js";
import { alphaOf } from "./ink.js";
import { keyOf } from "./key.js";
import type { Bounds, Draw, Entry, Point, Rgba } from "./list.js";
import { stretchOf } from "./matrix.js";
import { levelOf } from "./pictures.js";

/** Handing this many pixels over costs about as much as one fill on a canvas. */
const PIXELS_A_FILL = 4000;
/** With fewer glyphs there is little to gain. */
const FEWEST_GLYPHS = 100;
/** By how many pixels a polygon may miss a curve. */
const TOLERANCE = 0.08;
/** Polygons are kept for this many sizes in each doubling. */
const SIZES_A_DOUBLING = 4;
/** Keeps rounding from taking an edge out of its cells. */
const MARGIN = 0.01;

/** All players share these. The cells are all 0 between glyphs. */
const sharedCells = newCells();
let room = new ArrayBuffer(0);

/** As a pixel of an `ImageData` holds it. */
function pixelOf([red, green, blue]: Rgba, alpha: number): number {
  return levelOf(red) | (levelOf(green) << 8) | (levelOf(blue) << 16) | (levelOf(alpha) << 24);
}

/** The whole pixels that a glyph covers. Null for anything but a small shape in one colour. */
function areaOf(entry: Entry): Bounds | null {
  if (!("shape" in entry) || entry.shading || entry.grow > 0 || entry.shape.image || entry.shape.isLine) return null;
  // A shape that is squashed flat may be small, and still need a vast polygon.
  const own = entry.shape.bounds;
  if (stretchOf(entry.matrix) * Math.max(own.right - own.left, own.bottom - own.top) > LARGEST_SIDE) return null;
  const bounds = boundsOf(entry, entry.matrix);
  const left = Math.floor(bounds.left - MARGIN);
  const top = Math.floor(bounds.top - MARGIN);
  const right = Math.ceil(bounds.right + MARGIN);
  const bottom = Math.ceil(bounds.bottom + MARGIN);
  const longerSide = Math.max(right - left, bottom - top);
  return longerSide > 0 && longerSide <= LARGEST_SIDE ? { left, top, right, bottom } : null;
}

/** The corners of a polygon, with more between them so that no side is longer than this. The first is the last too. */
function withShortSides(polygon: Point[], longest: number): Float32Array {
  const corners = polygon.at(-1)?.slice() ?? [];
  polygon.forEach(([x, y], index) => {
    const [fromX, fromY] = polygon.at(index - 1)!;
    const count = Math.ceil(Math.hypot(x - fromX, y - fromY) / longest);
    for (let left = count - 1; left >= 0; left--) {
      corners.push(x + ((fromX - x) * left) / count, y + ((fromY - y) * left) / count);
    }
  });
  return new Float32Array(corners);
}

function polygonsOf(draw: Draw, artwork: Artwork): Float32Array[] {
  // A turn may stretch by a rounding error, which is no reason for a finer polygon.
  const detail = 2 ** (Math.ceil(SIZES_A_DOUBLING * Math.log2(stretchOf(draw.matrix)) - 1e-3) / SIZES_A_DOUBLING);
  const key = keyOf([detail], draw.key);
  const known = artwork.polygons.get(key);
  if (known) return known;
  const polygons = draw.shape.contours.map((contour) =>
    withShortSides(polygonOf(contour, TOLERANCE / detail), 1 / detail),
  );
  const bytes = polygons.reduce((sum, polygon) => sum + polygon.byteLength, 0);
  return artwork.polygons.keep(key, polygons, bytes);
}

/** Replaces all that a canvas holds, if the frame is a crowd. Gives whether it is. */
export function paintIfCrowd(
  context: CanvasRenderingContext2D,
  entries: Entry[],
  artwork: Artwork,
  background: Rgba,
): boolean {
  const { width, height } = context.canvas;
  const pixelCount = width * height;
  if (entries.length < Math.max(FEWEST_GLYPHS, pixelCount / PIXELS_A_FILL)) return false;
  const areas: Bounds[] = [];
  for (const entry of entries) {
    const area = areaOf(entry);
    if (!area) return false;
    areas.push(area);
  }

  const byteCount = pixelCount * Int32Array.BYTES_PER_ELEMENT;
  if (room.byteLength < byteCount) room = new ArrayBuffer(byteCount);
  const sheet = new Sheet(new Int32Array(room, 0, pixelCount), width, pixelOf(background, background[3]));
  areas.forEach((area, index) => {
    const draw = entries[index] as Draw;
    for (const polygon of polygonsOf(draw, artwork)) addPolygon(sharedCells, polygon, draw.matrix, area);
    sheet.lay(sharedCells, area, pixelOf(draw.brush.color, 1), alphaOf(draw));
  });
  context.putImageData(new ImageData(new Uint8ClampedArray(room, 0, byteCount), width, height), 0, 0);
  return true;
}
