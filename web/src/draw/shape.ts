// Fills and strokes the path of one draw.

import type { Artwork } from "./artwork.js";
import { canGrow, grownPath } from "./grown.js";
import { type Ink, isReplacedByFill, lay } from "./ink.js";
import { keyOf } from "./key.js";
import type { Draw, Rgba } from "./list.js";
import { detailOf, type Matrix, setMatrix } from "./matrix.js";
import { cssColor } from "./pictures.js";
import { styleOf } from "./shading.js";

/** How much of a grown shape is painted: all of it, the stroke along its path, or the outer half of that. */
const WHOLE = 0;
const STROKE = 1;
const OUTER_HALF = 2;
type Extent = typeof WHOLE | typeof STROKE | typeof OUTER_HALF;

/** Further from a glyph's cell than any ink. */
const FAR = 1e5;
/** By how many pixels a grown path may miss a curve. */
const TOLERANCE = 0.1;
const GROWN_BYTES_PER_CURVE = 256;

/** An outline leaves out as much of its inside as its fill would not hide. */
export function extentOf(draw: Draw, ink: Ink): Extent {
  if (draw.shape.isLine) return STROKE;
  if (!draw.isOutline || ink.isUnderSolidFill) return WHOLE;
  return isReplacedByFill(ink) ? STROKE : OUTER_HALF;
}

/** The one path that covers all of a draw, if there is one. */
function wholePath(context: CanvasRenderingContext2D, draw: Draw, matrix: Matrix, artwork: Artwork): Path2D | null {
  const { shape, grow } = draw;
  if (grow <= 0) return shape.path;
  shape.canGrow ??= canGrow(context, shape.contours);
  if (!shape.canGrow) return null;
  const detail = detailOf(matrix);
  const key = keyOf([detail], draw.key);
  const known = artwork.grownPaths.get(key);
  if (known) return known;
  const grown = grownPath(shape.contours, grow, TOLERANCE / detail);
  return artwork.grownPaths.keep(key, grown, shape.contours.flat().length * GROWN_BYTES_PER_CURVE);
}

/** `color` counts if the draw has no shading. */
export function paintShape(
  context: CanvasRenderingContext2D,
  { draw, extent, color }: { draw: Draw; extent: Extent; color: Rgba },
  matrix: Matrix,
  ink: Ink,
  artwork: Artwork,
): void {
  const { path } = draw.shape;
  const whole = extent === WHOLE ? wholePath(context, draw, matrix, artwork) : null;
  setMatrix(context, matrix);
  if (draw.shading) context.imageSmoothingEnabled = !draw.isCrisp;
  const style = draw.shading ? styleOf(context, draw.shading, artwork) : cssColor(color);
  if (extent === WHOLE) {
    context.fillStyle = style;
    lay(context, ink, () => context.fill(whole ?? path));
  }
  if (whole || draw.grow <= 0) return;

  context.save();
  if (extent === OUTER_HALF) {
    const outside = new Path2D(path);
    outside.rect(-FAR, -FAR, 2 * FAR, 2 * FAR);
    context.clip(outside, "evenodd");
  }
  context.lineWidth = 2 * draw.grow;
  context.lineJoin = "round";
  context.lineCap = "round";
  context.strokeStyle = style;
  lay(context, ink, () => context.stroke(path));
  context.restore();
}
