// Easings and baked curves.

/** A time within this many seconds before a boundary counts as on it. */
export const BOUNDARY = 1e-6;
const BACK = 1.70158;

/** @param {number} x */
function bounceOut(x) {
  const t = x * 2.75;
  const [centre, floor] = t < 1 ? [0, 0] : t < 2 ? [1.5, 0.75] : t < 2.5 ? [2.25, 0.9375] : [2.625, 0.984375];
  return (t - centre) ** 2 + floor;
}

/**
 * The "in" form of each family. `both` is whether it serves as half of an in-out easing.
 * @type {Record<string, (x: number, both: boolean) => number>}
 */
const EASE_IN = {
  sine: (x) => 1 - Math.cos((x * Math.PI) / 2),
  quad: (x) => x ** 2,
  cubic: (x) => x ** 3,
  quart: (x) => x ** 4,
  quint: (x) => x ** 5,
  expo: (x) => (x <= 0 ? 0 : 2 ** (10 * x - 10)),
  circ: (x) => 1 - Math.sqrt(Math.max(1 - x * x, 0)),
  back: (x, both) => x * x * (x + (both ? BACK * 1.525 : BACK) * (x - 1)),
  elastic: (x, both) => (x <= 0 ? 0 : 2 ** (10 * x - 10) * Math.cos((2 * Math.PI * (10 * x - 10)) / (both ? 4.5 : 3))),
  bounce: (x) => 1 - bounceOut(1 - x),
};

/** @type {(value: number, least: number, most: number) => number} NaN gives `least`. */
export const clamp = (value, least, most) => (value > least ? Math.min(value, most) : least);

/** @type {(from: number, to: number, share: number) => number} */
export const mix = (from, to, share) => from * (1 - share) + to * share;

/** @type {(name: string, progress: number) => number} */
export function ease(name, progress) {
  const x = clamp(progress, 0, 1);
  const easeIn = EASE_IN[name.slice(name.lastIndexOf("_") + 1)];
  if (!easeIn) return x;
  if (name.startsWith("in_out_")) return x < 0.5 ? easeIn(2 * x, true) / 2 : 1 - easeIn(2 - 2 * x, true) / 2;
  return name.startsWith("in_") ? easeIn(x, false) : 1 - easeIn(1 - x, false);
}

/** @type {(a: number, b: number, c: number, d: number, u: number) => number} */
const cubic = (a, b, c, d, u) => (1 - u) ** 2 * ((1 - u) * a + 3 * u * b) + u * u * (3 * (1 - u) * c + u * d);

/** @type {(points: CurvePoint[], time: number) => number} */
export function curveValue(points, time) {
  let [passed, end] = [0, points.length];
  while (passed < end) {
    const middle = (passed + end) >> 1;
    if (points[middle].time <= time + BOUNDARY) passed = middle + 1;
    else end = middle;
  }
  const [left, right] = [points[Math.max(passed - 1, 0)], points[passed]];
  if (passed === 0 || !right || left.shape === "constant") return left.value;
  const progress = clamp((time - left.time) / (right.time - left.time), 0, 1);
  if ("ease" in left.shape) return mix(left.value, right.value, ease(left.shape.ease, progress));

  // Bisection on the time polynomial, to 1e-9 in its parameter.
  const { times, values } = left.shape.bezier;
  let u = 0;
  for (let step = 0.5; step > 1e-9; step /= 2) {
    if (cubic(0, times[0], times[1], 1, u + step) <= progress) u += step;
  }
  return cubic(left.value, values[0], values[1], right.value, u);
}
