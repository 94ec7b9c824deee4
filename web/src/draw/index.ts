// Paints the frames of a baked scene on a 2D canvas.

import { Artwork } from "./artwork.js";
import { paintIfCrowd } from "./crowd.js";
import { readDrawList } from "./list-reader.js";
import type { Entry } from "./list.js";
import { IDENTITY } from "./matrix.js";
import { Painter } from "./painter.js";
import { cssColor, startPlainly } from "./pictures.js";
import { paintSmear } from "./smear.js";
import type { DrawSource } from "./source.js";

export { Artwork, type DrawSource };

/** Undoes whatever the canvas's owner may have set that painting does not set itself. */
function resetState(context: CanvasRenderingContext2D): void {
  context.filter = "none";
  context.shadowColor = "transparent";
  context.setLineDash([]);
}

/**
 * Replaces all that a canvas holds with the present frame, on a background of straight-alpha RGBA in 0..1.
 *
 * The context's state is left as it was. It should have no clip, since a canvas has no way to lift one for a while.
 */
export function paintFrame(
  context: CanvasRenderingContext2D,
  source: DrawSource,
  artwork: Artwork,
  background: readonly number[],
): void {
  const { width, height } = context.canvas;
  if (width === 0 || height === 0) return;
  const { entries, smear } = readDrawList(source, artwork, width, height);
  if (!smear && paintIfCrowd(context, entries, artwork, background)) return;
  const painter = new Painter(artwork);
  const paintOnBackground = (target: CanvasRenderingContext2D, shown: Entry[]) => {
    const alpha = background[3];
    startPlainly(target, "source-over", alpha);
    if (alpha < 1) target.clearRect(0, 0, width, height);
    target.fillStyle = cssColor(background);
    if (alpha > 0) target.fillRect(0, 0, width, height);
    painter.paint(target, { entries: shown }, IDENTITY);
  };

  artwork.sprites.startFrame();
  context.save();
  try {
    resetState(context);
    paintOnBackground(context, entries);
    if (smear) paintSmear(context, smear, paintOnBackground);
  } finally {
    context.restore();
  }
}
