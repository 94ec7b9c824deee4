// The page: its clock, its canvas and `window.kinetype`.

import { Painter } from "./draw.js";
import { css } from "./forms.js";
import { pageLength, properties, statesAt } from "./states.js";

/** @type {(id: string) => unknown} */
const embedded = (id) => JSON.parse(document.getElementById(id)?.textContent ?? "");

/** @type {(glyphs: Motion["glyphs"]) => string[]} Their ends count bytes of UTF-8. */
function glyphTexts({ text, ends }) {
  const [bytes, decoder] = [new TextEncoder().encode(text), new TextDecoder("utf-8", { ignoreBOM: true })];
  return ends.map((end, glyph) => decoder.decode(bytes.subarray(ends[glyph - 1] ?? 0, end)));
}

class Player {
  #baked;
  #options;
  #context;
  #painter;
  #texts;
  /** The clock's reading, and while playing the moment at which it had it, in seconds. */
  #time = 0;
  /** @type {number | null} */
  #since = null;
  #request = 0;

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {Baked} baked
   * @param {ExportOptions} options
   */
  constructor(canvas, baked, options) {
    this.#baked = baked;
    this.#options = options;
    this.#context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
    this.#painter = new Painter(baked, this.#context);
    this.#texts = glyphTexts(baked.motion.glyphs);
    this.duration = baked.motion.pages.reduce((sum, page) => sum + pageLength(page), 0);

    const calm = matchMedia("(prefers-reduced-motion: reduce)");
    const begin = () => {
      this.seek(calm.matches ? baked.motion.pages[0].settle : options.start);
      return calm.matches || options.length === 0 ? this.pause() : this.play();
    };
    const toggle = () => (this.playing ? this.pause() : this.play());
    calm.addEventListener("change", begin);
    canvas.addEventListener("click", toggle);
    canvas.addEventListener("keydown", (event) => event.key === " " && toggle());
    addEventListener("resize", () => this.#draw());
    begin();
  }

  get playing() {
    return this.#since !== null;
  }

  /** In seconds of the scene. */
  get time() {
    if (this.#since === null) return this.#time;
    const [{ start, length }, time] = [this.#options, this.#time + performance.now() / 1000 - this.#since];
    return length && time > start ? start + ((time - start) % length) : time;
  }

  play() {
    if (this.playing) return;
    this.#since = performance.now() / 1000;
    const step = () => {
      this.#request = requestAnimationFrame(step);
      this.#draw();
    };
    step();
  }

  pause() {
    cancelAnimationFrame(this.#request);
    this.#since = null;
    this.#draw();
  }

  /** @param {number} time */
  seek(time) {
    this.#time = Number(time) || 0;
    if (this.playing) this.#since = performance.now() / 1000;
    this.#paint(this.#time);
  }

  /**
   * Each glyph's text and state, as `kinetype sample` prints them.
   * @param {number} time
   */
  sample(time) {
    return statesAt(this.#baked.motion, time).map((state, glyph) => ({ text: this.#texts[glyph], ...properties(state) }));
  }

  /** Draws the present, and takes it as the clock's reading so that a pause holds what is on screen. */
  #draw() {
    this.seek(this.time);
  }

  /** @param {number} time */
  #paint(time) {
    const [context, { layout, motion }, { background }] = [this.#context, this.#baked, this.#options];
    const { canvas } = context;
    const box = canvas.getBoundingClientRect();
    const [width, height] = [box.width, box.height].map((side) => Math.max(Math.round(side * devicePixelRatio), 1));
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    context.resetTransform();
    context.clearRect(0, 0, width, height);
    const scale = Math.min(width / layout.width, height / layout.height);
    const [x, y] = [(width - layout.width * scale) / 2, (height - layout.height * scale) / 2];
    this.#painter.draw(statesAt(motion, time), new DOMMatrix([scale, 0, 0, scale, x, y]));
    context.resetTransform();
    const under = { globalAlpha: background[3], globalCompositeOperation: "destination-over", fillStyle: css(background) };
    Object.assign(context, under).fillRect(0, 0, width, height);
  }
}

window.kinetype = new Player(
  /** @type {HTMLCanvasElement} */ (document.querySelector("canvas")),
  /** @type {Baked} */ (embedded("baked")),
  /** @type {ExportOptions} */ (embedded("options")),
);
