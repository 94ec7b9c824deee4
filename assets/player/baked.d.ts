// The parts of a baked `.json` file that the player reads.

/** One value for all glyphs, or one for each. */
type Column<T> = T[];
type GlyphRange = { start: number; end: number };
type Rgba = number[];

type Shape = "constant" | { ease: string } | { bezier: { times: number[]; values: number[] } };
type CurvePoint = { time: number; value: number; shape: Shape };
type CurveSet = { length: number; curves: [number, CurvePoint[]][] };

type Tweak = { channel: number; gain: Column<number>; offset: Column<number> };
type Layer = {
  animation: number;
  blend: "override" | "additive" | "multiply" | "cross_fade";
  span: Column<"absent" | "finite" | "endless">;
  direction: Column<"forward" | "reverse" | "ping_pong">;
  start: Column<number>;
  from: Column<number>;
  to: Column<number>;
  speed: Column<number>;
  weight: Column<number>;
  tweaks: Tweak[];
};
type Stage = { layers: Layer[]; tweaks: Tweak[]; hide_first_frame: Column<boolean> };
type Effect = {
  intro: Stage | null;
  default: Stage | null;
  outro: Stage | null;
  intro_fade: number;
  outro_fade: number;
  fade_ease: string;
};
type Instance = {
  library: number;
  effect: number;
  glyphs: GlyphRange;
  start: number;
  default_start: number;
  pacing: Column<number>;
  hide_before_start: boolean;
};
type Page = { glyphs: GlyphRange; instances: Instance[]; settle: number; outro_start: number; outro_length: number };
type Motion = {
  glyphs: { text: string; ends: number[]; classes: number[] };
  libraries: CurveSet[][];
  effects: Effect[];
  pages: Page[];
  revealed: Column<number>;
  hides_unrevealed: boolean;
  tempo: number;
};

type Line = { end: number; baseline: number; anchor: number };
type Layout = { width: number; height: number; cells: number[][]; lines: Line[]; levels: Column<number> };

type Piece = { kind: { letter: number } | { layer: [number, Rgba] } | { image: number }; origin: number[]; scale: number[] };
type Paint = {
  color: Rgba;
  outline_width: number;
  outline_color: Rgba;
  shadow_offset: number[];
  shadow_color: Rgba;
  shadow_blur: number;
  bars: number[][];
};
type Artwork = {
  joined: boolean;
  paths: { verbs: string; points: number[][] }[];
  images: { width: number; height: number; takes_tint: boolean; rgba: string }[];
  figures: Piece[][];
  paints: Paint[];
  glyph_figures: Column<number>;
  glyph_paints: Column<number>;
};

type Baked = { motion: Motion; layout: Layout; artwork: Artwork };

/** What the export chose. With no `length` the clock runs on; else it goes back to `start` after that long. */
type ExportOptions = { start: number; length: number | null; background: Rgba };

interface Window {
  kinetype: object;
}
