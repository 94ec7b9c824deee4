// How far things reach.

import type { Bounds, Entry } from "./list.js";
import { type Matrix, multiply } from "./matrix.js";

/** How many deviations a blur reaches. */
export const BLUR_REACH = 3;

export function emptyBounds(): Bounds {
  return { left: Infinity, top: Infinity, right: -Infinity, bottom: -Infinity };
}

/** Widens bounds to hold a point, and so much to each side of it. */
export function widen(bounds: Bounds, x: number, y: number, reachX = 0, reachY = 0): void {
  bounds.left = Math.min(bounds.left, x - reachX);
  bounds.top = Math.min(bounds.top, y - reachY);
  bounds.right = Math.max(bounds.right, x + reachX);
  bounds.bottom = Math.max(bounds.bottom, y + reachY);
}

/** Widens `bounds` to hold `inner`, once that has grown by a margin and gone through a matrix. */
export function widenByBox(bounds: Bounds, inner: Bounds, margin: number, { a, b, c, d, e, f }: Matrix): void {
  if (inner.left > inner.right) return;
  const x = (inner.left + inner.right) / 2;
  const y = (inner.top + inner.bottom) / 2;
  const halfWidth = inner.right - x + margin;
  const halfHeight = inner.bottom - y + margin;
  const reachX = Math.abs(a) * halfWidth + Math.abs(c) * halfHeight;
  const reachY = Math.abs(b) * halfWidth + Math.abs(d) * halfHeight;
  widen(bounds, a * x + c * y + e, b * x + d * y + f, reachX, reachY);
}

/** The bounds of an entry. `matrix` takes its own coordinates to theirs. */
export function boundsOf(entry: Entry, matrix: Matrix, bounds = emptyBounds()): Bounds {
  if ("shape" in entry) widenByBox(bounds, entry.shape.bounds, entry.grow, matrix);
  else if (entry.bounds) widenByBox(bounds, entry.bounds, BLUR_REACH * entry.blur, matrix);
  else for (const inner of entry.entries) boundsOf(inner, multiply(matrix, inner.matrix), bounds);
  return bounds;
}

/** The whole pixels that bounds touch, and one more all round, since a hairline or a filtered edge spreads so far. */
export function pixelsOf({ left, top, right, bottom }: Bounds): Bounds {
  return {
    left: Math.floor(left) - 1,
    top: Math.floor(top) - 1,
    right: Math.ceil(right) + 1,
    bottom: Math.ceil(bottom) + 1,
  };
}
