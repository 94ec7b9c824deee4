// Shows one scene in one contender at a time, and plays it.

import { CONTENDERS } from "./contenders.js";

/** A real clock never meets the same moment twice, so a step is a little more than a frame of any scene. */
const STEP = 1 / 59.3;
/** Copies of a scene are this many seconds apart. */
const COPY_LEAD = 0.0731;
/** By then a staggered effect has reached the last glyph. */
const ALL_MOVING = 2;

const nextFrame = () => new Promise(requestAnimationFrame);

/** One contender's copies of a scene. */
export class Stage {
  #scene;
  #views;
  #section = document.createElement("section");
  #clock = 0;

  /**
   * @param {import("./contenders.js").Scene} scene
   * @param {import("./contenders.js").View[]} views
   */
  constructor(scene, views) {
    this.#scene = scene;
    this.#views = views;
    this.#section.append(...views.map((view) => view.element));
  }

  /** Takes the place of whichever stage is on screen. */
  async show() {
    document.body.replaceChildren(this.#section);
    await nextFrame();
    await nextFrame();
  }

  async drawCheckedFrame() {
    for (const view of this.#views) view.draw(this.#scene.checkedTime);
    await this.show();
  }

  /**
   * Draws frames, and reads a pixel of each so that it is really rasterised. Gives the milliseconds that each took, and
   * none if there is no canvas to read.
   * @param {number} frameCount
   */
  timeFrames(frameCount) {
    if (!this.#views[0].context) return [];
    return Array.from({ length: frameCount }, () => {
      const start = performance.now();
      this.#drawNext();
      for (const { context } of this.#views) context?.getImageData(0, 0, 1, 1);
      return performance.now() - start;
    });
  }

  /** @param {number} frameCount */
  async play(frameCount) {
    for (let frame = 0; frame < frameCount; frame++) {
      this.#drawNext();
      await nextFrame();
    }
    await nextFrame();
  }

  #drawNext() {
    const span = this.#scene.seconds - ALL_MOVING - 2 * STEP;
    this.#clock += STEP;
    this.#views.forEach((view, index) => view.draw(ALL_MOVING + ((this.#clock + index * COPY_LEAD) % span)));
  }
}

/**
 * @param {import("./contenders.js").Scene} scene
 * @param {string} contender
 */
async function newStage(scene, contender) {
  const newView = await CONTENDERS[contender](scene);
  const views = [];
  for (let copy = 0; copy < scene.copies; copy++) views.push(await newView());
  return new Stage(scene, views);
}

Object.assign(window, { newStage });
