// A draw list. `src/runtime/draw/list.rs` says what each field means.

import type { Matrix } from "./matrix.js";

/** Red, green, blue and straight alpha in 0..1. */
export type Rgba = readonly number[];

export type Point = [x: number, y: number];

/** A point, a line or a Bézier curve, from its start to its end. */
export type Curve = Point[];

export interface Bounds {
  left: number;
  top: number;
  right: number;
  bottom: number;
}

export interface Brush {
  /** Whether the colour multiplies an image's own, and does not stand in for them. */
  multiplies: boolean;
  color: Rgba;
}

/** A canvas that no longer changes. */
export interface Picture {
  /** The same for the same picture in every frame. */
  key: number;
  canvas: HTMLCanvasElement;
  /** From its pixels to the coordinates of what it shows. */
  matrix: Matrix;
}

export interface Shape {
  /** For an image, its edges. */
  path: Path2D;
  /** The same as the path. */
  contours: Curve[][];
  /** Whether it can be grown as one path, once that has been asked. */
  canGrow?: boolean;
  /** Whether the path is open, and is only stroked. */
  isLine: boolean;
  /** They may be wider than its ink. */
  bounds: Bounds;
  image: Picture | null;
}

export interface Fill {
  index: number;
  /** Null for a gradient. */
  image: ImageData | null;
  isRadial: boolean;
  stops: { place: number; color: Rgba }[];
}

export interface Band {
  axisX: number;
  axisY: number;
  from: number;
  to: number;
  softness: number;
}

export interface Sweep {
  band: Band;
  color: Rgba;
}

export interface Shading {
  /** The matrix takes the fill's own coordinates to the shape's. */
  source: { fill: Fill; matrix: Matrix } | { color: Rgba };
  tint: Rgba;
  sweep: Sweep | null;
}

export interface Draw {
  matrix: Matrix;
  opacity: number;
  brush: Brush;
  shading: Shading | null;
  shape: Shape;
  grow: number;
  isCrisp: boolean;
  isOutline: boolean;
  isFill: boolean;
  /** The same for draws that differ at most in matrix, opacity and brush. */
  key: number;
}

export interface Group {
  matrix: Matrix;
  opacity: number;
  brush: Brush | null;
  blur: number;
  gain: number;
  replaces: boolean;
  adds: boolean;
  band: Band | null;
  mask: Entry[] | null;
  /** Of its entries. Only a blurred group has them. */
  bounds: Bounds | null;
  entries: Entry[];
  /** The same for blurred groups that blur the same entries alike. Other groups have 0. */
  key: number;
}

export type Entry = Draw | Group;

/** The part of a frame that motion blurs. */
export interface Smear {
  left: number;
  top: number;
  width: number;
  height: number;
  /** Pictures of that part alone, of which it is the mean. */
  samples: Entry[][];
}

export interface DrawList {
  entries: Entry[];
  smear: Smear | null;
}
