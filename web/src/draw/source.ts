/**
 * Where a painter gets one player's frames. `src/api/web/drawing.rs` writes the replies.
 *
 * Each reply is a view of the engine's memory, and lasts only until the next call.
 */
export interface DrawSource {
  /** The draw list of the present frame in a picture of this size, and then its motion blur. */
  drawList(width: number, height: number): Float64Array;
  /** A shape that a draw list has named. */
  geometry(kind: number, figure: number, piece: number, offsetX: number, offsetY: number): Float64Array;
  /** A fill that a draw list has named. */
  fill(index: number): Float64Array;
}
