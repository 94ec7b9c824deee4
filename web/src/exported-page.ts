// The script of an HTML export. It touches only what lies beside it, so a page can hold any number of exports.

import { CanvasLoop, REDUCED_MOTION } from "./canvas-loop.js";
import { Engine } from "./engine/engine.js";
import { Handle } from "./engine/handle.js";
import { Player } from "./player.js";
import type { GlyphState } from "./scene.js";

interface ExportOptions {
  start: number;
  /** After how many seconds it starts again. Null if it never does, and 0 for a still. */
  length: number | null;
  background: number[];
}

/** It plays at plain scene time, as a video of the scene would. */
class ExportedAnimation {
  readonly duration: number;
  readonly #player: Player;
  readonly #options: ExportOptions;
  readonly #loop: CanvasLoop;
  #time = 0;
  #isPlaying = false;

  constructor(canvas: HTMLCanvasElement, player: Player, options: ExportOptions) {
    this.#player = player;
    this.#options = options;
    this.duration = player.baked.duration;
    player.painter.background = options.background;
    this.#loop = new CanvasLoop(canvas, {
      tick: (seconds) => this.#goTo(this.#isPlaying ? this.#repeated(this.#time + seconds) : this.#time),
      paint: (context, isForced) => player.painter.paint(context, isForced),
      isAtRest: () => !this.#isPlaying,
      fail: reportError,
    });

    const toggle = () => (this.playing ? this.pause() : this.play());
    canvas.addEventListener("click", toggle);
    canvas.addEventListener("keydown", (event) => {
      if (event.key !== " ") return;
      event.preventDefault();
      toggle();
    });
    const reducedMotion = matchMedia(REDUCED_MOTION);
    reducedMotion.addEventListener("change", () => this.#begin(reducedMotion.matches));
    this.#begin(reducedMotion.matches);
  }

  get playing(): boolean {
    return this.#isPlaying;
  }

  /** In seconds of the scene. */
  get time(): number {
    return this.#time;
  }

  play(): void {
    this.#isPlaying = true;
    this.#loop.wake();
  }

  pause(): void {
    this.#isPlaying = false;
  }

  seek(time: number): void {
    this.#goTo(Number(time) || 0);
    this.#loop.paintNow();
  }

  /** Each glyph's text and state, as `kinetype sample` prints them. */
  sample(time: number): GlyphState[] {
    return this.#player.baked.sample(time);
  }

  /** With reduced motion it stands still if one frame shows all of it. If not, its pages fade in turn. */
  #begin(isReduced: boolean): void {
    const { poster } = this.#player.baked;
    const isStill = this.#options.length === 0;
    const stands = isReduced && (poster.isWhole || isStill);
    this.#player.setMotion(isReduced && !stands ? 0 : 1);
    this.seek(stands ? poster.time : this.#options.start);
    if (stands || isStill) this.pause();
    else this.play();
  }

  #repeated(time: number): number {
    const { start, length } = this.#options;
    return length && time > start ? start + ((time - start) % length) : time;
  }

  #goTo(time: number): void {
    this.#time = time;
    this.#player.seek(time);
  }
}

const wrapper = document.currentScript!.parentElement!;
const embeddedText = (name: string) => wrapper.querySelector(`[data-part=${name}]`)!.textContent;
const embeddedBytes = (name: string) => Uint8Array.from(atob(embeddedText(name)), (byte) => byte.charCodeAt(0));

// The module is compiled at once, and not in the background, so that the player is there when the page has loaded.
const engine = new Engine(new WebAssembly.Instance(new WebAssembly.Module(embeddedBytes("engine"))));
const exported = wrapper.querySelector("canvas")!;
const kinetype = new ExportedAnimation(
  exported,
  new Player(new Handle(engine, "load", null, embeddedBytes("baked"))),
  JSON.parse(embeddedText("options")) as ExportOptions,
);
Object.assign(exported, { kinetype });
if (!Object.hasOwn(window, "kinetype")) Object.assign(window, { kinetype });
