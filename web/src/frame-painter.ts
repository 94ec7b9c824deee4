import { type Artwork, type DrawSource, paintFrame } from "./draw/index.js";
import type { Handle } from "./engine/handle.js";

/** The draw list of a frame with nothing in it has only its end, and a count of no blurred samples. */
const BLANK_LIST_LENGTH = 2;

/** Paints the frames of one player with one artwork, and knows whether a frame differs from the last. */
export class FramePainter implements DrawSource {
  readonly #handle: Handle;
  readonly #artwork: Artwork;
  /** Red, green, blue and alpha in 0..1. */
  background: readonly number[];
  /** A copy of the list that was last read, at the start of room that is used again. */
  #list = new Float64Array(0);

  constructor(handle: Handle, artwork: Artwork) {
    this.#handle = handle;
    this.#artwork = artwork;
    this.background = handle.call("background").numbers();
  }

  get isBlank(): boolean {
    return this.#list.length <= BLANK_LIST_LENGTH;
  }

  /** Gives whether the frame differs from the last. Unless `isForced`, it paints only then. */
  paint(context: CanvasRenderingContext2D, isForced: boolean): boolean {
    const { width, height } = context.canvas;
    if (width === 0 || height === 0) return false;
    const list = this.#handle.call("draw", width, height).view();
    const hasChanged = !this.#isLast(list);
    if (hasChanged) this.#keep(list);
    if (hasChanged || isForced) paintFrame(context, this, this.#artwork, this.background);
    return hasChanged;
  }

  #isLast(list: Float64Array): boolean {
    const last = this.#list;
    if (list.length !== last.length) return false;
    for (let index = 0; index < list.length; index++) {
      if (list[index] !== last[index]) return false;
    }
    return true;
  }

  #keep(list: Float64Array): void {
    const room = this.#list.buffer;
    const fits = room.byteLength >= list.byteLength;
    this.#list = new Float64Array(fits ? room : new ArrayBuffer(2 * list.byteLength), 0, list.length);
    this.#list.set(list);
  }

  drawList(): Float64Array {
    return this.#list;
  }

  geometry(kind: number, figure: number, piece: number, offsetX: number, offsetY: number): Float64Array {
    return this.#handle.call("geometry", kind, figure, piece, offsetX, offsetY).view();
  }

  fill(index: number): Float64Array {
    return this.#handle.call("fill", index).view();
  }
}
