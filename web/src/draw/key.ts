// Keys for the caches. A frame needs thousands, and a hash costs a small part of what a string does.

const float = new Float32Array(1);
const floatBits = new Int32Array(float.buffer);

/**
 * A hash of 53 bits, which is too many for two things in one cache to share one by chance. The numbers count as the
 * 32-bit floats that the engine holds. `earlier` is the key of what comes before them.
 */
export function keyOf(numbers: ArrayLike<number>, earlier = 0): number {
  let low = earlier | 0;
  let high = (earlier / 2 ** 32) | 0;
  for (let index = 0; index < numbers.length; index++) {
    float[0] = numbers[index];
    low = Math.imul(low ^ floatBits[0], 0x9e3779b1) + 1;
    low ^= low >>> 15;
    high = Math.imul(high ^ low, 0x85ebca6b);
    high ^= high >>> 13;
  }
  return (high >>> 11) * 2 ** 32 + (low >>> 0);
}
