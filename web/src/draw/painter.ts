// Paints a draw list on a canvas. The list says what is drawn and in which order; this only knows how.

import type { Artwork } from "./artwork.js";
import { keepInBand } from "./band.js";
import { blurredPicture, isOneColor } from "./blur.js";
import { boundsOf, pixelsOf } from "./bounds.js";
import { alphaOf, asFill, type Ink, lay, PLAIN_INK, replacedShare } from "./ink.js";
import { keyOf } from "./key.js";
import { withLayer } from "./layers.js";
import type { Brush, Draw, Entry, Group, Picture, Sweep } from "./list.js";
import { IDENTITY, type Matrix, multiply, setMatrix } from "./matrix.js";
import { brushNumber, bytesOf, cssColor, drawRecolored, newContext, recolors, startPlainly } from "./pictures.js";
import { extentOf, paintShape } from "./shape.js";
import type { Paint } from "./sprites.js";

type Context = CanvasRenderingContext2D;
type Content = Pick<Group, "entries"> & Partial<Group>;

/** Whether painting a group's entries straight onto the canvas gives the same as a layer would. */
function needsNoLayer(group: Group, ink: Ink): boolean {
  if (group.brush || group.adds || ink.adds || ink.opacity < 1) return false;
  // What is opaque replaces all that is under it anyway.
  return !group.replaces || group.entries.every((entry) => alphaOf(entry) === 1);
}

function isSolidDraw(entry: Entry): entry is Draw {
  return "shape" in entry && !entry.shading && alphaOf(entry) === 1;
}

/** A group of one colour is a shadow, or else its glyph's outline is in a group too. */
function mayBeTranslucentFill(entry: Entry): boolean {
  return "shape" in entry ? entry.isFill && !isSolidDraw(entry) : !isOneColor(entry);
}

export class Painter {
  readonly #artwork: Artwork;

  constructor(artwork: Artwork) {
    this.#artwork = artwork;
  }

  /** Paints over what the canvas holds. `matrix` takes the entries' coordinates to the canvas. */
  paint(context: Context, { entries, replaces, adds = false }: Content, matrix: Matrix, isInReplacer = false): void {
    const isUnderSolidFill = replaces === true && !entries.some(mayBeTranslucentFill);
    entries.forEach((entry, index) => {
      const share = replaces ? replacedShare(entries, index) : 0;
      const ink = {
        brush: entry.brush,
        opacity: entry.opacity,
        replaces: share,
        adds,
        isInReplacer: replaces ? share === 1 : isInReplacer,
        isUnderSolidFill,
      };
      const placed = multiply(matrix, entry.matrix);
      if (!("shape" in entry)) this.#paintGroup(context, entry, placed, ink);
      else if (entry.shading?.sweep) this.#paintSwept(context, entry, entry.shading.sweep, placed, ink);
      else this.#paintDraw(context, entry, placed, ink);
    });
  }

  #paintDraw(context: Context, draw: Draw, matrix: Matrix, ink: Ink): void {
    const { image } = draw.shape;
    const strongInk = draw.isFill ? asFill(ink) : ink;
    if (image) {
      context.save();
      setMatrix(context, matrix);
      context.clip(draw.shape.path);
      this.#paintPicture(context, this.#recolored(image, ink.brush), matrix, strongInk, draw.isCrisp);
      context.restore();
      return;
    }
    const brush = ink.brush ?? draw.brush;
    const extent = extentOf(draw, ink);
    const look = keyOf([brushNumber(brush), extent], draw.key);
    this.#paintOrCopy(context, draw, look, matrix, strongInk, (target, placed, targetInk) =>
      paintShape(target, { draw, extent, color: brush.color }, placed, targetInk, this.#artwork),
    );
  }

  /** Copies an entry's sprite if it has one, and else calls `paint`. `look` is the key of what that draws. */
  #paintOrCopy(context: Context, entry: Entry, look: number, matrix: Matrix, ink: Ink, paint: Paint): void {
    const sprite = this.#artwork.sprites.find(entry, look, matrix, paint);
    if (!sprite) {
      paint(context, matrix, ink);
      return;
    }
    const left = Math.floor(matrix.e) + sprite.left;
    const top = Math.floor(matrix.f) + sprite.top;
    setMatrix(context, IDENTITY);
    lay(context, ink, () => context.drawImage(sprite.bitmap, left, top));
  }

  #paintPicture(context: Context, picture: Picture, matrix: Matrix, ink: Ink, isCrisp = false): void {
    setMatrix(context, multiply(matrix, picture.matrix));
    context.imageSmoothingEnabled = !isCrisp;
    context.imageSmoothingQuality = "medium";
    lay(context, ink, () => context.drawImage(picture.canvas, 0, 0));
  }

  #recolored(picture: Picture, brush: Brush | null): Picture {
    if (!brush || !recolors(brush)) return picture;
    const key = keyOf([brushNumber(brush)], picture.key);
    let canvas = this.#artwork.pictures.get(key);
    if (!canvas) {
      const context = newContext(picture.canvas.width, picture.canvas.height);
      drawRecolored(context, picture.canvas, brush);
      canvas = this.#artwork.pictures.keep(key, context.canvas, bytesOf(context.canvas));
    }
    return { ...picture, canvas };
  }

  #paintGroup(context: Context, group: Group, matrix: Matrix, ink: Ink): void {
    if (group.band || group.mask) {
      this.#paintInLayer(context, group, matrix, ink, (layer, placed) => this.#paintCut(layer, group, placed, ink));
    } else if (group.bounds) {
      this.#paintBlurred(context, group, matrix, ink);
    } else if (needsNoLayer(group, ink)) {
      this.paint(context, group, matrix, ink.isInReplacer);
    } else if (isOneColor(group) && ink.replaces > 0 && group.entries.every(isSolidDraw)) {
      // Solid shapes that replace each other come out as even as they would from a layer.
      for (const draw of group.entries) this.#paintDraw(context, draw, multiply(matrix, draw.matrix), ink);
    } else {
      const paint = (layer: Context, placed: Matrix) => this.paint(layer, group, placed, ink.isInReplacer);
      this.#paintInLayer(context, group, matrix, ink, paint);
    }
  }

  #paintBlurred(context: Context, group: Group, matrix: Matrix, ink: Ink): void {
    const look = keyOf(ink.brush ? [brushNumber(ink.brush)] : [], group.key);
    this.#paintOrCopy(context, group, look, matrix, ink, (target, placed, targetInk) => {
      const picture = blurredPicture(group, placed, this.#artwork, (sharp, inward) => this.paint(sharp, group, inward));
      this.#paintPicture(target, this.#recolored(picture, ink.brush), placed, targetInk);
    });
  }

  #paintSwept(context: Context, draw: Draw, sweep: Sweep, matrix: Matrix, ink: Ink): void {
    const layerInk = { ...asFill(ink), brush: { ...draw.brush, multiplies: true } };
    this.#paintInLayer(context, draw, matrix, layerInk, (layer, placed) => {
      const { width, height } = layer.canvas;
      this.#paintDraw(layer, draw, placed, PLAIN_INK);
      withLayer(width, height, (tint) => {
        tint.fillStyle = cssColor(sweep.color);
        tint.fillRect(0, 0, width, height);
        keepInBand(tint, sweep.band, placed);
        startPlainly(layer, "source-atop", sweep.color[3]);
        layer.drawImage(tint.canvas, 0, 0);
      });
    });
  }

  /** Paints a group that has a band or a mask on its empty layer. */
  #paintCut(layer: Context, group: Group, matrix: Matrix, { isInReplacer }: Ink): void {
    const { band, mask } = group;
    const whole = { ...group, band: null, mask: null, brush: null };
    this.#paintGroup(layer, whole, matrix, { ...PLAIN_INK, isInReplacer });
    if (mask) {
      withLayer(layer.canvas.width, layer.canvas.height, (maskLayer) => {
        this.paint(maskLayer, { entries: mask }, matrix);
        startPlainly(layer, "destination-in");
        layer.drawImage(maskLayer.canvas, 0, 0);
      });
    }
    if (band) keepInBand(layer, band, matrix);
  }

  /** Has `paint` draw an entry on a layer that is just large enough, and lays that down. */
  #paintInLayer(
    context: Context,
    entry: Entry,
    matrix: Matrix,
    ink: Ink,
    paint: (layer: Context, matrix: Matrix) => void,
  ): void {
    const pixels = pixelsOf(boundsOf(entry, matrix));
    const left = Math.max(pixels.left, 0);
    const top = Math.max(pixels.top, 0);
    const width = Math.min(pixels.right, context.canvas.width) - left;
    const height = Math.min(pixels.bottom, context.canvas.height) - top;
    if (!(width > 0 && height > 0)) return;

    const layDown = ({ canvas }: Context) => {
      setMatrix(context, IDENTITY);
      lay(context, ink, () => context.drawImage(canvas, 0, 0, width, height, left, top, width, height));
    };
    withLayer(width, height, (layer) => {
      paint(layer, { ...matrix, e: matrix.e - left, f: matrix.f - top });
      const { brush } = ink;
      if (!brush || !recolors(brush)) {
        layDown(layer);
        return;
      }
      withLayer(width, height, (colored) => {
        drawRecolored(colored, layer.canvas, brush);
        layDown(colored);
      });
    });
  }
}
