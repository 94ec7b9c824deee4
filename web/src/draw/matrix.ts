// Affine matrices as plain objects, which cost a small part of what a DOMMatrix does.

/** Its fields are those of a DOMMatrix. */
export interface Matrix {
  readonly a: number;
  readonly b: number;
  readonly c: number;
  readonly d: number;
  readonly e: number;
  readonly f: number;
}

/** Scales, and then moves. */
export function placement(x: number, y: number, scaleX = 1, scaleY = scaleX): Matrix {
  return { a: scaleX, b: 0, c: 0, d: scaleY, e: x, f: y };
}

export const IDENTITY = placement(0, 0);

/** Applies `inner`, and then `outer`. */
export function multiply(outer: Matrix, inner: Matrix): Matrix {
  if (outer === IDENTITY) return inner;
  return {
    a: outer.a * inner.a + outer.c * inner.b,
    b: outer.b * inner.a + outer.d * inner.b,
    c: outer.a * inner.c + outer.c * inner.d,
    d: outer.b * inner.c + outer.d * inner.d,
    e: outer.a * inner.e + outer.c * inner.f + outer.e,
    f: outer.b * inner.e + outer.d * inner.f + outer.f,
  };
}

/** How long the longer of its axes is. */
export function stretchOf({ a, b, c, d }: Matrix): number {
  return Math.sqrt(Math.max(a * a + b * b, c * c + d * d));
}

/** Its stretch rounded up to a power of two, so that what is made for one frame serves the next. */
export function detailOf(matrix: Matrix): number {
  return 2 ** Math.ceil(Math.log2(Math.max(stretchOf(matrix), 0.01)));
}

/** A canvas takes six numbers much more quickly than an object. */
export function setMatrix(context: CanvasRenderingContext2D, { a, b, c, d, e, f }: Matrix): void {
  context.setTransform(a, b, c, d, e, f);
}
