// Paints a draw list on a canvas. The list says what is drawn and in which order; this only knows how.

import { blurredColors, blurredShape, cssColor, newContext, recolored, strengthened, withMargin } from "./pictures.js";
import { styleOf } from "./shading.js";

/** How many blurred groups are kept. */
const MOST_BLURS = 1000;
/** A wider blur is made at a lower resolution, where its deviation is this many pixels. */
const WIDEST_DEVIATION = 4;
const LARGEST_BLUR = 1024;
/** How many deviations a blur reaches. */
const BLUR_REACH = 3;
/** Further from a glyph's cell than any ink. */
const FAR = 1e5;
/** A band's edge that lies further out than this cuts nothing. */
const NO_EDGE = 1e11;
/** Under a fill lies mostly its own outline and not a neighbour's, so it replaces this many times as much. */
const FILL_STRENGTH = 2;

/**
 * How something is laid down. It `replaces` that share of what is under it; 0 is plain source-over. Or it `adds` to that.
 * It `isInReplacer` if a group around it replaces all that is under it, as the group of its fill then does too.
 * @typedef {{ brush: Brush | null, opacity: number, replaces: number, adds?: boolean, isInReplacer?: boolean }} Ink
 * @typedef {{ picture: HTMLCanvasElement, matrix: DOMMatrix, isCrisp?: boolean }} PlacedPicture
 */

/**
 * A canvas cannot read the alpha under a shape, so the most opaque neighbour in the list stands for it.
 * @type {(entries: Entry[], index: number) => number}
 */
function replacedShare(entries, index) {
  const neighbours = entries.slice(Math.max(index - 1, 0), index + 2);
  return entries[index].opacity / Math.max(...neighbours.map((entry) => entry.opacity));
}

/**
 * Calls `drawShape` with the canvas set up for an ink. Replacing is erasing and then adding.
 * @type {(context: CanvasRenderingContext2D, ink: Ink, drawShape: () => void) => void}
 */
function lay(context, { brush, opacity, replaces, adds }, drawShape) {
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

/** @type {(context: CanvasRenderingContext2D, placed: PlacedPicture, ink: Ink) => void} */
function paintPicture(context, { picture, matrix, isCrisp }, ink) {
  const colored = recolored(picture, ink.brush);
  context.setTransform(matrix);
  context.imageSmoothingEnabled = !isCrisp;
  context.imageSmoothingQuality = "medium";
  lay(context, ink, () => context.drawImage(colored, 0, 0));
}

/** @type {(context: CanvasRenderingContext2D, draw: Draw, outer: DOMMatrix, ink: Ink) => void} */
function paintDraw(context, draw, outer, ink) {
  const matrix = outer.multiply(new DOMMatrix(draw.matrix));
  const { path, image, isLine } = draw.shape;
  const strongInk = draw.isFill ? { ...ink, replaces: Math.min(ink.replaces * FILL_STRENGTH, 1) } : ink;
  if (image) {
    const placed = matrix.multiply(new DOMMatrix(image.matrix)).translate(-1, -1);
    paintPicture(context, { picture: withMargin(image.pixels), matrix: placed, isCrisp: draw.isCrisp }, strongInk);
    return;
  }
  context.save();
  context.setTransform(matrix);
  context.imageSmoothingEnabled = !draw.isCrisp;
  const style = draw.shading ? styleOf(context, draw.shading) : cssColor((ink.brush ?? draw.brush).color);
  context.fillStyle = style;
  if (!draw.isOutline && !isLine) {
    lay(context, strongInk, () => context.fill(path));
  } else if (!isLine && !ink.isInReplacer && ink.replaces * FILL_STRENGTH < 1) {
    // The fill will not replace all of the stroke's inner half, so that half is left out.
    const outside = new Path2D(path);
    outside.rect(-FAR, -FAR, 2 * FAR, 2 * FAR);
    context.clip(outside, "evenodd");
  }
  if (draw.grow > 0) {
    Object.assign(context, { lineWidth: 2 * draw.grow, lineJoin: "round", lineCap: "round", strokeStyle: style });
    lay(context, ink, () => context.stroke(path));
  }
  context.restore();
}

/**
 * Keeps of a layer only what lies in a band. `matrix` takes the band's coordinates to the layer.
 * @type {(layer: CanvasRenderingContext2D, band: Band, matrix: DOMMatrix) => void}
 */
function keepInBand(layer, band, matrix) {
  const { width, height } = layer.canvas;
  const back = matrix.inverse();
  const [axisX, axisY] = band.axis;
  // A pixel's place along the band is `perX * x + perY * y + shift`.
  const perX = axisX * back.a + axisY * back.b;
  const perY = axisX * back.c + axisY * back.d;
  const shift = axisX * back.e + axisY * back.f;
  const perPixel = Math.hypot(perX, perY);
  if (!(perPixel > 0)) return;
  const softness = Math.max(band.softness, perPixel);
  /** @type {(place: number) => [number, number]} */
  const pointAt = (place) => [((place - shift) * perX) / perPixel ** 2, ((place - shift) * perY) / perPixel ** 2];
  layer.resetTransform();
  layer.globalAlpha = 1;
  layer.globalCompositeOperation = "destination-out";
  for (const [edge, outwards] of [[band.from, -1], [band.to, 1]]) {
    if (Math.abs(edge) >= NO_EDGE) continue;
    const half = (outwards * softness) / 2;
    const ramp = layer.createLinearGradient(...pointAt(edge - half), ...pointAt(edge + half));
    ramp.addColorStop(0, "transparent");
    ramp.addColorStop(1, "black");
    layer.fillStyle = ramp;
    layer.fillRect(0, 0, width, height);
  }
}

/** @type {(group: Group) => boolean} Whether it only places what is in it. */
const onlyPlaces = (group) => group.opacity === 1 && !group.brush && !group.bounds && !group.replaces && !group.adds;

/**
 * @param {Entry} entry
 * @returns {entry is Draw}
 */
function isSolidDraw(entry) {
  return "shape" in entry && !entry.shading && entry.opacity * entry.brush.color[3] === 1;
}

export class Painter {
  /** @type {Map<string, PlacedPicture>} */
  #blurs = new Map();
  /** @type {CanvasRenderingContext2D[]} */
  #spareLayers = [];

  /**
   * Paints over what the canvas holds.
   * @param {CanvasRenderingContext2D} context
   * @param {Entry[]} entries
   */
  paint(context, entries) {
    this.#paintEntries(context, { entries, replaces: false, adds: false }, new DOMMatrix());
  }

  /**
   * @param {CanvasRenderingContext2D} context
   * @param {Pick<Group, "entries" | "replaces" | "adds">} group
   * @param {DOMMatrix} matrix From the entries' coordinates to the canvas.
   * @param {boolean} [isInReplacer]
   */
  #paintEntries(context, { entries, replaces, adds }, matrix, isInReplacer) {
    entries.forEach((entry, index) => {
      const share = replaces ? replacedShare(entries, index) : 0;
      /** @type {Ink} */
      const ink = { brush: entry.brush, opacity: entry.opacity, replaces: share, adds };
      ink.isInReplacer = replaces ? share === 1 : isInReplacer;
      if (!("shape" in entry)) this.#paintGroup(context, entry, matrix.multiply(new DOMMatrix(entry.matrix)), ink);
      else if (entry.shading?.sweep) this.#paintSwept(context, entry, entry.shading.sweep, matrix, ink);
      else paintDraw(context, entry, matrix, ink);
    });
  }

  /**
   * @param {CanvasRenderingContext2D} context
   * @param {Group} group
   * @param {DOMMatrix} matrix From the group's own coordinates to the canvas.
   * @param {Ink} ink
   */
  #paintGroup(context, group, matrix, ink) {
    const isOneColor = group.brush !== null && !group.brush.multiplies;
    if (group.band || group.mask) {
      this.#paintCutGroup(context, group, matrix, ink);
    } else if (onlyPlaces(group) && ink.replaces === 0 && !ink.adds) {
      this.#paintEntries(context, group, matrix, ink.isInReplacer);
    } else if (group.bounds) {
      const blurred = this.#blurred(group, group.bounds, isOneColor, matrix);
      paintPicture(context, { ...blurred, matrix: matrix.multiply(blurred.matrix) }, ink);
    } else if (isOneColor && ink.replaces > 0 && group.entries.every(isSolidDraw)) {
      // Solid shapes that replace each other come out as even as they would from a layer.
      for (const draw of group.entries) paintDraw(context, draw, matrix, ink);
    } else {
      const layer = this.#takeLayer(context.canvas);
      this.#paintEntries(layer, group, matrix, ink.isInReplacer);
      this.#layDown(context, layer, ink);
    }
  }

  /**
   * A draw whose shading has a sweep.
   * @param {CanvasRenderingContext2D} context
   * @param {Draw} draw
   * @param {NonNullable<Shading["sweep"]>} sweep
   * @param {DOMMatrix} outer
   * @param {Ink} ink
   */
  #paintSwept(context, draw, sweep, outer, ink) {
    const layer = this.#takeLayer(context.canvas);
    paintDraw(layer, draw, outer, { brush: null, opacity: 1, replaces: 0 });
    const tint = this.#takeLayer(context.canvas);
    Object.assign(tint, { globalAlpha: 1, globalCompositeOperation: "source-over", fillStyle: cssColor(sweep.color) });
    tint.fillRect(0, 0, tint.canvas.width, tint.canvas.height);
    keepInBand(tint, sweep.band, outer.multiply(new DOMMatrix(draw.matrix)));
    Object.assign(layer, { globalAlpha: sweep.color[3], globalCompositeOperation: "source-atop" });
    layer.drawImage(tint.canvas, 0, 0);
    this.#spareLayers.push(tint);
    const replaces = Math.min(ink.replaces * FILL_STRENGTH, 1);
    this.#layDown(context, layer, { ...ink, brush: { ...draw.brush, multiplies: true }, replaces });
  }

  /**
   * A group with a band or a mask.
   * @param {CanvasRenderingContext2D} context
   * @param {Group} group
   * @param {DOMMatrix} matrix
   * @param {Ink} ink
   */
  #paintCutGroup(context, group, matrix, ink) {
    const layer = this.#takeLayer(context.canvas);
    const whole = { ...group, band: null, mask: null, opacity: 1, brush: null };
    this.#paintGroup(layer, whole, matrix, { brush: null, opacity: 1, replaces: 0, isInReplacer: ink.isInReplacer });
    if (group.mask) {
      const mask = this.#takeLayer(context.canvas);
      this.#paintEntries(mask, { entries: group.mask, replaces: false, adds: false }, matrix);
      layer.resetTransform();
      layer.globalAlpha = 1;
      layer.globalCompositeOperation = "destination-in";
      layer.drawImage(mask.canvas, 0, 0);
      this.#spareLayers.push(mask);
    }
    if (group.band) keepInBand(layer, group.band, matrix);
    this.#layDown(context, layer, ink);
  }

  /**
   * Paints a layer, which is then spare.
   * @param {CanvasRenderingContext2D} context
   * @param {CanvasRenderingContext2D} layer
   * @param {Ink} ink
   */
  #layDown(context, layer, ink) {
    paintPicture(context, { picture: layer.canvas, matrix: new DOMMatrix() }, ink);
    this.#spareLayers.push(layer);
  }

  /** @param {HTMLCanvasElement} canvas The one whose size the layer is to have. */
  #takeLayer({ width, height }) {
    const layer = this.#spareLayers.pop();
    if (layer?.canvas.width !== width || layer.canvas.height !== height) return newContext(width, height);
    layer.resetTransform();
    layer.clearRect(0, 0, width, height);
    return layer;
  }

  /**
   * A blurred picture of a group, placed in the group's own coordinates.
   * @param {Group} group
   * @param {number[]} bounds
   * @param {boolean} isOneColor
   * @param {DOMMatrix} matrix
   */
  #blurred(group, [left, top, right, bottom], isOneColor, matrix) {
    const margin = BLUR_REACH * group.blur;
    const width = right - left + 2 * margin;
    const height = bottom - top + 2 * margin;
    const stretch = Math.max(Math.hypot(matrix.a, matrix.b), Math.hypot(matrix.c, matrix.d), 0.01);
    const detail = 2 ** Math.ceil(Math.log2(stretch));
    const scale = Math.min(detail, WIDEST_DEVIATION / group.blur, LARGEST_BLUR / Math.max(width, height));
    const content = [scale, group.blur, group.gain, group.replaces, isOneColor, group.entries];
    const key = JSON.stringify(content, (name, value) => (name === "shape" || name === "fill" ? value.id : value));
    const known = this.#blurs.get(key);
    if (known) return known;

    const sharp = newContext(Math.ceil(width * scale) + 1, Math.ceil(height * scale) + 1);
    const inward = new DOMMatrix().scale(scale).translate(margin - left, margin - top);
    this.#paintEntries(sharp, group, inward);
    const blur = isOneColor ? blurredShape : blurredColors;
    const picture = strengthened(blur(sharp.canvas, group.blur * scale), group.gain);
    const blurred = { picture, matrix: inward.inverse() };
    if (this.#blurs.size >= MOST_BLURS) this.#blurs.clear();
    this.#blurs.set(key, blurred);
    return blurred;
  }
}
