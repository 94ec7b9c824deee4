// Checks by picture that a contender draws the scene.

import { PNG } from "pngjs";

/**
 * One channel of a picture, as it shows on the white of the page.
 * @param {Buffer} data
 * @param {number} pixel
 * @param {number} channel
 */
function onWhite(data, pixel, channel) {
  const alpha = data[pixel + 3] / 255;
  return data[pixel + channel] * alpha + 255 * (1 - alpha);
}

/**
 * The summed difference of two PNGs, as a share of the native one's ink: how much that differs from its own corner. So
 * a picture of the background alone scores 1.
 * @param {Buffer} shownFile
 * @param {Buffer} nativeFile
 */
export function differenceOf(shownFile, nativeFile) {
  const shown = PNG.sync.read(shownFile).data;
  const native = PNG.sync.read(nativeFile).data;
  let difference = 0;
  let ink = 0;
  for (let pixel = 0; pixel < native.length; pixel += 4) {
    for (let channel = 0; channel < 3; channel++) {
      const level = onWhite(native, pixel, channel);
      const error = Math.abs(onWhite(shown, pixel, channel) - level);
      // lottie-web rounds colours down, which would put all of the background off by a level.
      if (error > 1) difference += error;
      ink += Math.abs(onWhite(native, 0, channel) - level);
    }
  }
  return difference / ink;
}
