// Reads the values that `src/api/web/reply.rs` writes.

import type { Band, Bounds, Brush, Rgba } from "./list.js";
import type { Matrix } from "./matrix.js";

/** But for a move, a path's step is known by how many points it has. */
const MOVE = 0;
const LINE = 1;
const QUADRATIC = 2;

/** Reads a reply from its start to its end. */
export class ReplyReader {
  readonly numbers: Float64Array;
  position = 0;

  constructor(numbers: Float64Array) {
    this.numbers = numbers;
  }

  number(): number {
    return this.numbers[this.position++];
  }

  flag(): boolean {
    return this.number() !== 0;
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
    words.set(this.numbers.subarray(this.position, this.position + words.length));
    this.position += words.length;
    return image;
  }

  /** The contours of a line stay open. */
  path(isLine: boolean): Path2D {
    const path = new Path2D();
    const next = () => this.number();
    const stepCount = next();
    for (let step = 0; step < stepCount; step++) {
      const verb = next();
      if (verb === MOVE && !isLine) path.closePath();
      if (verb === MOVE) path.moveTo(next(), next());
      else if (verb === LINE) path.lineTo(next(), next());
      else if (verb === QUADRATIC) path.quadraticCurveTo(next(), next(), next(), next());
      else path.bezierCurveTo(next(), next(), next(), next(), next(), next());
    }
    if (!isLine) path.closePath();
    return path;
  }
}
