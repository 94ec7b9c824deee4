// What the engine tells the page. `src/runtime/draw/list.rs` says what each field of a draw list means.

/** Red, green, blue and alpha in 0..1. */
type Rgba = number[];
/** In the order of SVG's `matrix()`. */
type MatrixNumbers = number[];

interface Brush {
  /** Whether the colour multiplies an image's own, and does not stand in for them. */
  multiplies: boolean;
  color: Rgba;
}

interface Shape {
  /** The same for the same shape in every frame. */
  id: string;
  /** Empty for an image. */
  path: Path2D;
  /** Whether the path is open, and is only stroked. */
  isLine: boolean;
  /** Its matrix takes its pixels to the shape's coordinates. */
  image: { pixels: ImageData; matrix: MatrixNumbers } | null;
}

interface Fill {
  id: number;
  /** Null for a gradient. */
  image: ImageData | null;
  isRadial: boolean;
  stops: { place: number; color: Rgba }[];
}

interface Shading {
  /** The matrix takes the fill's own coordinates to the shape's. */
  source: { fill: Fill; matrix: MatrixNumbers } | { color: Rgba };
  tint: Rgba;
  sweep: { band: Band; color: Rgba } | null;
}

interface Draw {
  matrix: MatrixNumbers;
  opacity: number;
  brush: Brush;
  shading: Shading | null;
  shape: Shape;
  grow: number;
  isCrisp: boolean;
  isOutline: boolean;
  isFill: boolean;
}

interface Band {
  axis: number[];
  from: number;
  to: number;
  softness: number;
}

interface Group {
  matrix: MatrixNumbers;
  opacity: number;
  brush: Brush | null;
  blur: number;
  gain: number;
  replaces: boolean;
  adds: boolean;
  band: Band | null;
  mask: Entry[] | null;
  /** The left, top, right and bottom of its entries. Only a blurred group has them. */
  bounds: number[] | null;
  entries: Entry[];
}

type Entry = Draw | Group;

/** The part of a picture that motion blurs. */
interface Smear {
  /** Its left, top, width and height. */
  area: number[];
  /** Pictures of that area alone, of which it is the mean. */
  samples: Entry[][];
}

interface ExportOptions {
  start: number;
  /** After how many seconds the page starts again. Null if it never does, and 0 for a still. */
  length: number | null;
  background: Rgba;
}

interface Window {
  kinetype: unknown;
}
