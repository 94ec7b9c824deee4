// Draws a frame on a transparent canvas: all shadows, then all outlines, then all fills.

import { mix } from "./curves.js";
import { barForm, blurredShadow, css, drawImage, figureForms, recolored, stroke } from "./forms.js";
import { place } from "./place.js";
import { at, CHANNEL, over } from "./states.js";

/** How many blurred shadows are kept. */
const SHADOWS = 1000;
/** Further from a glyph's cell than any ink. */
const FAR = 1e5;
/** Under a fill lies mostly its own outline and not a neighbour's, so it replaces this many times as much. */
const FILL_STRENGTH = 2;

/**
 * A glyph or bar, ready to draw. It `replaces` that share of what is under it; 0 is plain source-over.
 * @typedef {object} Sprite
 * @property {string} key
 * @property {import("./forms.js").Form} form
 * @property {DOMMatrix} matrix
 * @property {Paint} paint
 * @property {number[]} state
 * @property {number} replaces
 */

/** @type {(state: number[], first: number) => Rgba} */
const colorAt = (state, first) => state.slice(first, first + 4);

/** @type {(color: Rgba, tint: Rgba) => Rgba} */
const tinted = (color, tint) => [...[0, 1, 2].map((part) => mix(color[part], tint[part], tint[3])), color[3]];

export class Painter {
  /** @type {Map<string, ReturnType<typeof blurredShadow>>} */
  #shadows = new Map();
  #baked;
  #context;
  #forms;

  /**
   * @param {Baked} baked
   * @param {CanvasRenderingContext2D} context
   */
  constructor(baked, context) {
    this.#baked = baked;
    this.#context = context;
    this.#forms = figureForms(baked.artwork);
  }

  /**
   * @param {number[][]} states
   * @param {DOMMatrix} view From the scene's canvas to pixels.
   */
  draw(states, view) {
    const { artwork } = this.#baked;
    const layered =
      artwork.joined ||
      artwork.paints.some((paint) => paint.outline_width > 0 || paint.shadow_color[3] > 0) ||
      states.some((state) => state[CHANNEL.shadow_color + 3] > 0);
    const sprites = place(this.#baked, states).map(({ glyph, matrix, bar }) => {
      const [figure, paint] = [at(artwork.glyph_figures, glyph), at(artwork.glyph_paints, glyph)];
      // A canvas cannot read the alpha under a shape, so the most opaque neighbour stands for it.
      const beneath = Math.max(...states.slice(Math.max(glyph - 1, 0), glyph + 2).map((it) => it[CHANNEL.opacity]));
      return {
        key: `${bar ?? figure} ${paint}`,
        form: bar ? barForm(bar) : this.#forms[figure],
        matrix: view.multiply(matrix),
        paint: artwork.paints[paint],
        state: states[glyph],
        replaces: layered ? states[glyph][CHANNEL.opacity] / beneath : 0,
      };
    });
    for (const sprite of sprites) this.#shadow(sprite, view.a);
    for (const sprite of sprites) this.#outline(sprite);
    for (const sprite of sprites) this.#fill(sprite);
  }

  /**
   * Replacing what is beneath keeps overlapping shapes even, and lets a fading fill hide its own outline.
   * @param {Sprite} sprite
   * @param {Rgba} color
   * @param {() => void} drawShape
   */
  #lay({ state, replaces }, color, drawShape) {
    const alpha = color[3] * state[CHANNEL.opacity];
    const merges = replaces > 0 && alpha < 1;
    if (merges) {
      Object.assign(this.#context, { globalAlpha: replaces, globalCompositeOperation: "destination-out" });
      drawShape();
    }
    const globalCompositeOperation = merges ? "lighter" : "source-over";
    Object.assign(this.#context, { globalAlpha: alpha, globalCompositeOperation, fillStyle: css(color) });
    drawShape();
  }

  /**
   * @param {Sprite} sprite
   * @param {number} scale
   */
  #shadow(sprite, scale) {
    const [{ key, form, matrix, paint, state }, context] = [sprite, this.#context];
    const color = over(colorAt(state, CHANNEL.shadow_color), paint.shadow_color);
    if (color[3] <= 0) return;
    const [x, y] = paint.shadow_offset.map((offset, axis) => (offset + state[CHANNEL.shadow_offset + axis]) * scale);
    context.setTransform(new DOMMatrix().translateSelf(x, y).multiplySelf(matrix));
    let pictures = form.pictures;
    if (paint.shadow_blur > 0) {
      const stretch = Math.max(Math.hypot(matrix.a, matrix.b), Math.hypot(matrix.c, matrix.d), 0.01);
      const detail = 2 ** Math.ceil(Math.log2(stretch));
      if (this.#shadows.size > SHADOWS) this.#shadows.clear();
      const blurred = this.#shadows.get(`${key} ${detail}`) ?? blurredShadow(form, paint, detail);
      this.#shadows.set(`${key} ${detail}`, blurred);
      pictures = [blurred];
    } else {
      this.#lay(sprite, color, () => context.fill(form.letters));
      this.#lay(sprite, color, () => stroke(context, form.letters, paint.outline_width));
    }
    for (const picture of pictures) {
      if ("path" in picture) {
        this.#lay(sprite, color, () => context.fill(picture.path));
      } else {
        const image = recolored(picture.image, color, false);
        this.#lay(sprite, color, () => drawImage(context, image, picture.rect));
      }
    }
  }

  /** @param {Sprite} sprite */
  #outline(sprite) {
    const [{ form, matrix, paint, replaces }, context] = [sprite, this.#context];
    if (paint.outline_width <= 0) return;
    context.save();
    context.setTransform(matrix);
    // The fill will not replace all of the stroke's inner half, so that half is left out.
    if (replaces * FILL_STRENGTH < 1) {
      const outside = new Path2D(form.letters);
      outside.rect(-FAR, -FAR, 2 * FAR, 2 * FAR);
      context.clip(outside, "evenodd");
    }
    this.#lay(sprite, paint.outline_color, () => stroke(context, form.letters, paint.outline_width));
    context.restore();
  }

  /** @param {Sprite} given */
  #fill(given) {
    const sprite = { ...given, replaces: Math.min(given.replaces * FILL_STRENGTH, 1) };
    const [{ form, matrix, paint, state }, context] = [sprite, this.#context];
    const tint = colorAt(state, CHANNEL.color);
    const filter = tinted([1, 1, 1, 1], tint);
    context.setTransform(matrix);
    for (const picture of form.pictures) {
      if ("path" in picture) {
        this.#lay(sprite, picture.color, () => context.fill(picture.path));
      } else {
        const image = picture.takesTint && tint[3] > 0 ? recolored(picture.image, filter, true) : picture.image;
        this.#lay(sprite, filter, () => drawImage(context, image, picture.rect));
      }
    }
    this.#lay(sprite, tinted(paint.color, tint), () => context.fill(form.letters));
  }
}
