// A shape grown outwards as one path. Filling that costs about half of what stroking the shape does.

import type { Curve, Point } from "./list.js";

/** A turn of fewer radians than this gets one corner in place of a round join. It lies 1% of the growth too far out. */
const GENTLE_TURN = 0.28;
/** A shape with more curves than a letter has is left to be stroked, since growing it could stall a frame. */
const MOST_CURVES = 128;
const TRIAL_GROWTH = 0.2;

function pointOn(curve: Curve, share: number): Point {
  if (curve.length === 1) return curve[0];
  const between = ([x, y]: Point, index: number): Point => {
    const [startX, startY] = curve[index];
    return [startX + (x - startX) * share, startY + (y - startY) * share];
  };
  return pointOn(curve.slice(1).map(between), share);
}

function distance([fromX, fromY]: Point, [toX, toY]: Point): number {
  return Math.hypot(toX - fromX, toY - fromY);
}

function direction([fromX, fromY]: Point, [toX, toY]: Point): number {
  return Math.atan2(toY - fromY, toX - fromX);
}

/** The ends of chords that stay within a tolerance of a curve. */
function chordEnds(curve: Curve, tolerance: number): Point[] {
  const bends = curve.slice(2).map((end, index) => distance(curve[index + 1], pointOn([curve[index], end], 0.5)));
  const length = Math.ceil(Math.sqrt((1.5 * Math.max(0, ...bends)) / tolerance)) || 1;
  return Array.from({ length }, (_, index) => pointOn(curve, (index + 1) / length));
}

export function polygonOf(contour: Curve[], tolerance: number): Point[] {
  const points = contour.flatMap((curve) => chordEnds(curve, tolerance));
  return points.filter((point, index) => distance(point, points.at(index - 1)!) > tolerance / 100);
}

/** Twice its area, which is negative if it runs anticlockwise. */
function areaOf(polygon: Point[]): number {
  return polygon.reduce((area, [x, y], index) => {
    const [lastX, lastY] = polygon.at(index - 1)!;
    return area + lastX * y - x * lastY;
  }, 0);
}

/** A polygon moved to its left, or to its right by a negative offset, with round joins. */
function offsetPolygon(polygon: Point[], offset: number): Point[] {
  return polygon.flatMap((corner, index) => {
    const before = polygon.at(index - 1)!;
    const after = polygon[(index + 1) % polygon.length];
    const start = direction(before, corner);
    const change = direction(corner, after) - start;
    const turn = Math.atan2(Math.sin(change), Math.cos(change));
    const beside = (share: number, reach = offset): Point => {
      const angle = start + turn * share;
      return [corner[0] + reach * Math.sin(angle), corner[1] - reach * Math.cos(angle)];
    };
    const stepCount = Math.ceil(Math.abs(turn) / GENTLE_TURN);
    const room = Math.min(distance(before, corner), distance(corner, after));
    if (stepCount <= 1 && -turn * offset < room) return [beside(0.5, offset / Math.cos(turn / 2))];
    // Going back through a hollow corner keeps the winding from cancelling where the sides cross.
    if (turn * offset < 0) return [beside(0), corner, beside(1)];
    return Array.from({ length: stepCount + 1 }, (_, step) => beside(step / stepCount));
  });
}

/** Ink must lie on the same side of every contour, which `canGrow` tests. */
export function grownPath(contours: Curve[][], grow: number, tolerance: number): Path2D {
  const polygons = contours.map((contour) => polygonOf(contour, tolerance));
  const side = Math.sign(polygons.reduce((area, polygon) => area + areaOf(polygon), 0));
  const path = new Path2D();
  for (const polygon of polygons) {
    const points = offsetPolygon(polygon, grow * side);
    points.forEach(([x, y], index) => (index === 0 ? path.moveTo(x, y) : path.lineTo(x, y)));
  }
  return path;
}

/**
 * A contour that runs the wrong way would shrink, and so uncover its own sides. The context only tests points, and is
 * left with no transform.
 */
export function canGrow(context: CanvasRenderingContext2D, contours: Curve[][]): boolean {
  if (contours.flat().length > MOST_CURVES) return false;
  const path = grownPath(contours, TRIAL_GROWTH, TRIAL_GROWTH);
  const isCovered = (corner: Point, index: number, polygon: Point[]) =>
    context.isPointInPath(path, ...pointOn([polygon.at(index - 1)!, corner], 0.5));
  context.resetTransform();
  return contours.every((contour) => polygonOf(contour, TRIAL_GROWTH).every(isCovered));
}
