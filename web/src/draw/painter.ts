// Paints a draw list on a canvas. The list says what is drawn and in which order; this only knows how.

import type { Artwork } from "./artwork.js";
import { keepInBand } from "./band.js";
import { blurredPicture } from "./blur.js";
import type { Brush, Draw, Entry, Group, Picture, Sweep } from "./list.js";
import { IDENTITY, type Matrix, multiply, setMatrix } from "./matrix.js";
import { bytesOf, cssColor, drawRecolored, newContext, recolors } from "./pictures.js";
import { styleOf } from "./shading.js";

type Context = CanvasRenderingContext2D;

/** Further from a glyph's cell than any ink. */
const FAR = 1e5;
/** Under a fill lies mostly its own outline and not a neighbour's, so it replaces this many times as much. */
const FILL_STRENGTH = 2;

/** How something is laid down. */
interface Ink {
  brush: Brush | null;
  opacity: number;
  /** The share that it replaces of what is under it; 0 is plain source-over. */
  replaces: number;
  /** Whether it adds to what is under it. */
  adds: boolean;
  /** Whether a group around it replaces all that is under it, as the group of its fill then does too. */
  isInReplacer: boolean;
}

const PLAIN_INK: Ink = { brush: null, opacity: 1, replaces: 0, adds: false, isInReplacer: false };

type Content = Pick<Group, "entries"> & Partial<Group>;

/** A canvas cannot read the alpha under a shape, so the most opaque neighbour in the list stands for it. */
function replacedShare(entries: Entry[], index: number): number {
  const { opacity } = entries[index];
  const before = index > 0 ? entries[index - 1].opacity : 0;
  const after = index + 1 < entries.length ? entries[index + 1].opacity : 0;
  return opacity / Math.max(before, opacity, after);
}

function asFill(ink: Ink): Ink {
  return { ...ink, replaces: Math.min(ink.replaces * FILL_STRENGTH, 1) };
}

/** Calls `drawShape` with the canvas set up for an ink. Replacing is erasing and then adding. */
function lay(context: Context, { brush, opacity, replaces, adds }: Ink, drawShape: () => void): void {
  const alpha = opacity * (brush?.color[3] ?? 1);
  const erases = replaces > 0 && alpha < 1;
  if (erases) {
    context.globalAlpha = replaces;
    context.globalCompositeOperation = "destination-out";
    drawShape();
  }
  context.globalAlpha = alpha;
  context.globalCompositeOperation = erases || adds ? "lighter" : "source-over";
  drawShape();
}

function onlyPlaces(group: Group): boolean {
  return group.opacity === 1 && !group.brush && !group.bounds && !group.replaces && !group.adds;
}

function isSolidDraw(entry: Entry): entry is Draw {
  return "shape" in entry && !entry.shading && entry.opacity * entry.brush.color[3] === 1;
}

const spareLayers: Context[] = [];

function takeLayer({ canvas: { width, height } }: Context): Context {
  const layer = spareLayers.pop();
  if (layer?.canvas.width !== width || layer.canvas.height !== height) return newContext(width, height);
  layer.resetTransform();
  layer.globalAlpha = 1;
  layer.globalCompositeOperation = "source-over";
  layer.clearRect(0, 0, width, height);
  return layer;
}

export class Painter {
  readonly #artwork: Artwork;

  constructor(artwork: Artwork) {
    this.#artwork = artwork;
  }

  /** Paints over what the canvas holds. `matrix` takes the entries' coordinates to the canvas. */
  paint(context: Context, { entries, replaces, adds = false }: Content, matrix: Matrix, isInReplacer = false): void {
    entries.forEach((entry, index) => {
      const share = replaces ? replacedShare(entries, index) : 0;
      const ink = {
        brush: entry.brush,
        opacity: entry.opacity,
        replaces: share,
        adds,
        isInReplacer: replaces ? share === 1 : isInReplacer,
      };
      const placed = multiply(matrix, entry.matrix);
      if (!("shape" in entry)) this.#paintGroup(context, entry, placed, ink);
      else if (entry.shading?.sweep) this.#paintSwept(context, entry, entry.shading.sweep, placed, ink);
      else this.#paintDraw(context, entry, placed, ink);
    });
  }

  #paintDraw(context: Context, draw: Draw, matrix: Matrix, ink: Ink): void {
    const { path, image, isLine } = draw.shape;
    const fillInk = draw.isFill ? asFill(ink) : ink;
    if (image) {
      this.#paintPicture(context, image, matrix, fillInk, draw.isCrisp);
      return;
    }
    setMatrix(context, matrix);
    context.imageSmoothingEnabled = !draw.isCrisp;
    const { color } = ink.brush ?? draw.brush;
    const style = draw.shading ? styleOf(context, draw.shading, this.#artwork) : cssColor(color);
    if (!draw.isOutline && !isLine) {
      context.fillStyle = style;
      lay(context, fillInk, () => context.fill(path));
    }
    if (draw.grow <= 0) return;

    // Where the fill will not replace all of the stroke's inner half, that half is left out.
    const isOuterHalf = draw.isOutline && !isLine && !ink.isInReplacer && ink.replaces * FILL_STRENGTH < 1;
    if (isOuterHalf) {
      const outside = new Path2D(path);
      outside.rect(-FAR, -FAR, 2 * FAR, 2 * FAR);
      context.save();
      context.clip(outside, "evenodd");
    }
    context.lineWidth = 2 * draw.grow;
    context.lineJoin = "round";
    context.lineCap = "round";
    context.strokeStyle = style;
    lay(context, ink, () => context.stroke(path));
    if (isOuterHalf) context.restore();
  }

  #paintPicture(context: Context, picture: Picture, matrix: Matrix, ink: Ink, isCrisp = false): void {
    const canvas = this.#recolored(picture, ink.brush);
    setMatrix(context, multiply(matrix, picture.matrix));
    context.imageSmoothingEnabled = !isCrisp;
    context.imageSmoothingQuality = "medium";
    lay(context, ink, () => context.drawImage(canvas, 0, 0));
  }

  #recolored({ id, canvas }: Picture, brush: Brush | null): HTMLCanvasElement {
    if (!brush || !recolors(brush)) return canvas;
    const key = id + cssColor(brush.color) + brush.multiplies;
    const known = this.#artwork.recolorings.get(key);
    if (known) return known;
    const context = newContext(canvas.width, canvas.height);
    drawRecolored(context, canvas, brush);
    return this.#artwork.recolorings.keep(key, context.canvas, bytesOf(canvas));
  }

  #paintGroup(context: Context, group: Group, matrix: Matrix, ink: Ink): void {
    if (group.band || group.mask) {
      this.#paintCutGroup(context, group, matrix, ink);
    } else if (onlyPlaces(group) && ink.replaces === 0 && !ink.adds) {
      this.paint(context, group, matrix, ink.isInReplacer);
    } else if (group.bounds) {
      const picture = blurredPicture(group, matrix, this.#artwork, (sharp, inward) => this.paint(sharp, group, inward));
      this.#paintPicture(context, picture, matrix, ink);
    } else if (group.brush?.multiplies === false && ink.replaces > 0 && group.entries.every(isSolidDraw)) {
      // Solid shapes that replace each other come out as even as they would from a layer.
      for (const draw of group.entries) this.#paintDraw(context, draw, multiply(matrix, draw.matrix), ink);
    } else {
      const layer = takeLayer(context);
      this.paint(layer, group, matrix, ink.isInReplacer);
      this.#layDown(context, layer, ink);
    }
  }

  #paintSwept(context: Context, draw: Draw, sweep: Sweep, matrix: Matrix, ink: Ink): void {
    const layer = takeLayer(context);
    this.#paintDraw(layer, draw, matrix, PLAIN_INK);
    const tint = takeLayer(context);
    tint.fillStyle = cssColor(sweep.color);
    tint.fillRect(0, 0, tint.canvas.width, tint.canvas.height);
    keepInBand(tint, sweep.band, matrix);
    layer.resetTransform();
    layer.globalAlpha = sweep.color[3];
    layer.globalCompositeOperation = "source-atop";
    layer.drawImage(tint.canvas, 0, 0);
    spareLayers.push(tint);
    this.#layDown(context, layer, { ...asFill(ink), brush: { ...draw.brush, multiplies: true } });
  }

  /** A group with a band or a mask. */
  #paintCutGroup(context: Context, group: Group, matrix: Matrix, ink: Ink): void {
    const layer = takeLayer(context);
    const whole = { ...group, band: null, mask: null, opacity: 1, brush: null };
    this.#paintGroup(layer, whole, matrix, { ...PLAIN_INK, isInReplacer: ink.isInReplacer });
    if (group.mask) {
      const mask = takeLayer(context);
      this.paint(mask, { entries: group.mask }, matrix);
      layer.resetTransform();
      layer.globalAlpha = 1;
      layer.globalCompositeOperation = "destination-in";
      layer.drawImage(mask.canvas, 0, 0);
      spareLayers.push(mask);
    }
    if (group.band) keepInBand(layer, group.band, matrix);
    this.#layDown(context, layer, ink);
  }

  /** Paints a layer, which is then spare. */
  #layDown(context: Context, layer: Context, ink: Ink): void {
    let colored = layer;
    if (ink.brush && recolors(ink.brush)) {
      colored = takeLayer(context);
      drawRecolored(colored, layer.canvas, ink.brush);
      spareLayers.push(layer);
    }
    setMatrix(context, IDENTITY);
    lay(context, ink, () => context.drawImage(colored.canvas, 0, 0));
    spareLayers.push(colored);
  }
}
