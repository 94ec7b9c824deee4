// Reads the values that `src/api/web/reply.rs` writes.

import { Reply } from "../engine/reply.js";
import { emptyBounds, widen } from "./bounds.js";
import { keyOf } from "./key.js";
import type { Band, Bounds, Brush, Curve, Point, Rgba, Shape } from "./list.js";
import type { Matrix } from "./matrix.js";

/** But for a move, a path's step is known by how many points it has. */
const MOVE = 0;
const LINE = 1;
const QUADRATIC = 2;

/** A reply that holds a draw list, or a part of the artwork. */
export class DrawReply extends Reply {
  /** The key of all that has been read since a position. */
  keySince(start: number): number {
    return keyOf(this.since(start));
  }

  matrix(): Matrix {
    return {
      a: this.number(),
      b: this.number(),
      c: this.number(),
      d: this.number(),
      e: this.number(),
      f: this.number(),
    };
  }

  color(): Rgba {
    return [this.number(), this.number(), this.number(), this.number()];
  }

  brush(): Brush {
    return { multiplies: this.flag(), color: this.color() };
  }

  bounds(): Bounds {
    return { left: this.number(), top: this.number(), right: this.number(), bottom: this.number() };
  }

  band(): Band {
    return {
      axisX: this.number(),
      axisY: this.number(),
      from: this.number(),
      to: this.number(),
      softness: this.number(),
    };
  }

  pixels(): ImageData {
    const image = new ImageData(this.number(), this.number());
    const words = new Uint32Array(image.data.buffer);
    words.set(this.view(words.length));
    return image;
  }

  /**
   * The contours of a line stay open. Others end with a line back to their start, since the stroke of a closed one has a
   * hole wherever all of it is within reach, as a dot is of a wide outline.
   */
  paths(isLine: boolean): Shape {
    const path = new Path2D();
    const bounds = emptyBounds();
    const contours: Curve[][] = [];
    let curve: Curve = [];
    const point = (): Point => {
      const place: Point = [this.number(), this.number()];
      widen(bounds, ...place);
      curve.push(place);
      return place;
    };
    let start: Point | null = null;
    const finishContour = () => {
      if (start && !isLine) path.lineTo(...start);
    };
    const stepCount = this.number();
    for (let step = 0; step < stepCount; step++) {
      const verb = this.number();
      curve = verb === MOVE ? [] : curve.slice(-1);
      if (verb === MOVE) {
        finishContour();
        start = point();
        path.moveTo(...start);
        contours.push([]);
      } else if (verb === LINE) {
        path.lineTo(...point());
      } else if (verb === QUADRATIC) {
        path.quadraticCurveTo(...point(), ...point());
      } else {
        path.bezierCurveTo(...point(), ...point(), ...point());
      }
      contours.at(-1)?.push(curve);
    }
    finishContour();
    return { path, contours, isLine, bounds, image: null };
  }
}
