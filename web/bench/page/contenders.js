// The players that are compared. Each has its default settings.

import { loadKinetype } from "./kinetype.js";

const DOTLOTTIE = "/node_modules/@lottiefiles/dotlottie-web/dist/";
const WASM_PAGE_BYTES = 65536;

/**
 * @typedef {object} Scene
 * @property {string} name
 * @property {string} url Of its files, without their endings.
 * @property {number} width
 * @property {number} height
 * @property {number} copies How many players show it at once.
 * @property {number} fps
 * @property {number} seconds The length of its Lottie file.
 * @property {number} checkedTime The time of its native frame.
 */

/**
 * One copy of a scene in one player.
 * @typedef {object} View
 * @property {HTMLElement} element
 * @property {CanvasRenderingContext2D | null} context Null if it is not a canvas.
 * @property {(seconds: number) => void} draw
 */

/** @typedef {(scene: Scene) => Promise<() => View | Promise<View>>} Contender Loads a scene, and then makes views. */

/** @param {Scene} scene */
function newCanvas({ width, height }) {
  const element = Object.assign(document.createElement("canvas"), { width, height });
  // Unless it is told not to, a browser moves a canvas off its GPU once pixels are read from it.
  const context = element.getContext("2d", { willReadFrequently: false });
  return { element, context: /** @type {CanvasRenderingContext2D} */ (context) };
}

/** @param {Scene} scene */
async function lottieText(scene) {
  const response = await fetch(`${scene.url}.json`);
  return response.text();
}

/** @type {Contender} */
async function kinetype(scene) {
  const startPlayer = await loadKinetype(`${scene.url}.ktb`);
  return () => {
    const canvas = newCanvas(scene);
    return { ...canvas, draw: startPlayer(canvas.context) };
  };
}

/** @type {Contender} */
async function rasteriser(scene) {
  const { instance } = await WebAssembly.instantiateStreaming(fetch("/made/rasteriser.wasm"));
  const functions = /** @type {Record<string, (...numbers: number[]) => number>} */ (instance.exports);
  const memory = /** @type {WebAssembly.Memory} */ (instance.exports.memory);
  const allocate = (/** @type {number} */ bytes) => memory.grow(Math.ceil(bytes / WASM_PAGE_BYTES)) * WASM_PAGE_BYTES;

  const response = await fetch(`${scene.url}.ktb`);
  const file = new Uint8Array(await response.arrayBuffer());
  const fileAddress = allocate(file.length);
  new Uint8Array(memory.buffer).set(file, fileAddress);
  const loaded = functions.kt_load_memory(fileAddress, file.length);
  if (loaded === 0) throw new Error(`The rasteriser cannot load ${scene.name}`);

  const { width, height } = scene;
  const byteCount = 4 * width * height;
  return () => {
    const canvas = newCanvas(scene);
    const player = functions.kt_clone(loaded);
    const address = allocate(byteCount);
    const draw = (/** @type {number} */ seconds) => {
      functions.kt_seek(player, seconds);
      functions.kt_draw(player, address, width, height, 4 * width);
      const pixels = new Uint8ClampedArray(memory.buffer, address, byteCount);
      canvas.context.putImageData(new ImageData(pixels, width, height), 0, 0);
    };
    return { ...canvas, draw };
  };
}

/**
 * @param {Scene} scene
 * @param {string} text
 * @param {object} settings
 */
function startLottieWeb(scene, text, settings) {
  const lottie = Reflect.get(window, "lottie");
  const animation = lottie.loadAnimation({ ...settings, animationData: JSON.parse(text), autoplay: false });
  return (/** @type {number} */ seconds) => animation.goToAndStop(seconds * scene.fps, true);
}

/** @type {Contender} */
async function lottieCanvas(scene) {
  const text = await lottieText(scene);
  return () => {
    const canvas = newCanvas(scene);
    const rendererSettings = { context: canvas.context, clearCanvas: true, dpr: 1 };
    return { ...canvas, draw: startLottieWeb(scene, text, { renderer: "canvas", rendererSettings }) };
  };
}

/** @type {Contender} */
async function lottieSvg(scene) {
  const text = await lottieText(scene);
  return () => {
    const element = document.createElement("div");
    element.style.width = `${scene.width}px`;
    element.style.height = `${scene.height}px`;
    return { element, context: null, draw: startLottieWeb(scene, text, { renderer: "svg", container: element }) };
  };
}

/** @type {Contender} */
async function dotLottie(scene) {
  const { DotLottie } = await import(`${DOTLOTTIE}index.js`);
  DotLottie.setWasmUrl(`${location.origin}${DOTLOTTIE}dotlottie-player.wasm`);
  const data = await lottieText(scene);
  return async () => {
    const canvas = newCanvas(scene);
    const renderConfig = { devicePixelRatio: 1, freezeOnOffscreen: false };
    const player = new DotLottie({ canvas: canvas.element, data, renderConfig });
    await new Promise((resolve, reject) => {
      player.addEventListener("load", resolve);
      player.addEventListener("loadError", (/** @type {{ error: Error }} */ event) => reject(event.error));
    });
    return { ...canvas, draw: (seconds) => player.setFrame(seconds * scene.fps) };
  };
}

/** @type {Record<string, Contender>} */
export const CONTENDERS = {
  Kinetype: kinetype,
  simd128: rasteriser,
  "lottie canvas": lottieCanvas,
  "lottie SVG": lottieSvg,
  dotLottie,
};
