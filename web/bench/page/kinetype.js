// How the benchmark drives our player.

const BUNDLE = "/dist/kinetype.js";

/**
 * Loads a baked file, and gives a function that starts a player of it on a canvas. That in turn gives one that draws.
 * @param {string} url
 */
export async function loadKinetype(url) {
  const { Baked, Player } = await import(BUNDLE);
  const baked = await Baked.load(url);
  return (/** @type {CanvasRenderingContext2D} */ context) => {
    const player = new Player(baked);
    return (/** @type {number} */ seconds) => {
      player.seek(seconds);
      player.draw(context);
    };
  };
}
