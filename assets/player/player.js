// The page: its clock, its canvas and `window.kinetype`.

import { Scene } from "./engine.js";
import { Painter } from "./painter.js";
import { cssColor } from "./pictures.js";
import { paintSmear } from "./smear.js";

/** @type {(id: string) => string} */
const embeddedText = (id) => document.getElementById(id)?.textContent ?? "";

/** @type {(id: string) => Uint8Array<ArrayBuffer>} */
const embeddedBytes = (id) => Uint8Array.from(atob(embeddedText(id)), (byte) => byte.charCodeAt(0));

const nowInSeconds = () => performance.now() / 1000;

class Player {
  #scene;
  #options;
  #context;
  #painter = new Painter();
  /** The clock's reading, and while playing the moment at which it had it, in seconds. */
  #time = 0;
  /** @type {number | null} */
  #since = null;
  #request = 0;

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {Scene} scene
   * @param {ExportOptions} options
   */
  constructor(canvas, scene, options) {
    this.#scene = scene;
    this.#options = options;
    this.#context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
    this.duration = scene.duration;

    const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");
    const begin = () => {
      this.seek(reducedMotion.matches ? scene.settled : options.start);
      if (reducedMotion.matches || options.length === 0) this.pause();
      else this.play();
    };
    const toggle = () => (this.playing ? this.pause() : this.play());
    reducedMotion.addEventListener("change", begin);
    canvas.addEventListener("click", toggle);
    canvas.addEventListener("keydown", (event) => {
      if (event.key === " ") toggle();
    });
    addEventListener("resize", () => this.#draw());
    begin();
  }

  get playing() {
    return this.#since !== null;
  }

  /** In seconds of the scene. */
  get time() {
    if (this.#since === null) return this.#time;
    const { start, length } = this.#options;
    const time = this.#time + nowInSeconds() - this.#since;
    return length && time > start ? start + ((time - start) % length) : time;
  }

  play() {
    if (this.playing) return;
    this.#since = nowInSeconds();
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
    if (this.playing) this.#since = nowInSeconds();
    this.#paint(this.#time);
  }

  /**
   * Each glyph's text and state, as `kinetype sample` prints them.
   * @param {number} time
   */
  sample(time) {
    return this.#scene.sample(time);
  }

  /** Draws the present, and takes it as the clock's reading so that a pause holds what is on screen. */
  #draw() {
    this.seek(this.time);
  }

  /** @param {number} time */
  #paint(time) {
    const context = this.#context;
    const { canvas } = context;
    const box = canvas.getBoundingClientRect();
    const [width, height] = [box.width, box.height].map((side) => Math.max(Math.round(side * devicePixelRatio), 1));
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });

    const { entries, smear } = this.#scene.picture(time, width, height);
    this.#paintOnBackground(context, entries);
    if (smear) paintSmear(context, smear, (sample, inSample) => this.#paintOnBackground(sample, inSample));
  }

  /**
   * @param {CanvasRenderingContext2D} context
   * @param {Entry[]} entries
   */
  #paintOnBackground(context, entries) {
    const { width, height } = context.canvas;
    const { background } = this.#options;
    context.resetTransform();
    context.clearRect(0, 0, width, height);
    context.globalCompositeOperation = "source-over";
    context.globalAlpha = background[3];
    context.fillStyle = cssColor(background);
    context.fillRect(0, 0, width, height);
    this.#painter.paint(context, entries);
  }
}

// The module is compiled at once, and not in the background, so that the player is there when the page has loaded.
window.kinetype = new Player(
  /** @type {HTMLCanvasElement} */ (document.querySelector("canvas")),
  new Scene(new WebAssembly.Module(embeddedBytes("engine")), embeddedBytes("baked")),
  JSON.parse(embeddedText("options")),
);
