// How something meets what is under it.

import type { Brush, Entry } from "./list.js";

/** Under a fill lies mostly its own outline and not a neighbour's, so it replaces this many times as much. */
const FILL_STRENGTH = 2;

export interface Ink {
  brush: Brush | null;
  opacity: number;
  /** The share that it replaces of what is under it; 0 is plain source-over. */
  replaces: number;
  /** Whether it adds to what is under it. */
  adds: boolean;
  /** Whether a group around it replaces all that is under it, as the group of its fill then does too. */
  isInReplacer: boolean;
  /** Whether all fills in its group are solid, and so hide whatever an outline draws under them. */
  isUnderSolidFill: boolean;
}

export const PLAIN_INK: Ink = {
  brush: null,
  opacity: 1,
  replaces: 0,
  adds: false,
  isInReplacer: false,
  isUnderSolidFill: false,
};

export function alphaOf({ brush, opacity }: Ink | Entry): number {
  return opacity * (brush?.color[3] ?? 1);
}

/** A canvas cannot read the alpha under a shape, so the most opaque neighbour in the list stands for it. */
export function replacedShare(entries: Entry[], index: number): number {
  const { opacity } = entries[index];
  const before = index > 0 ? entries[index - 1].opacity : 0;
  const after = index + 1 < entries.length ? entries[index + 1].opacity : 0;
  return opacity / Math.max(before, opacity, after);
}

export function asFill(ink: Ink): Ink {
  return ink.replaces > 0 ? { ...ink, replaces: Math.min(ink.replaces * FILL_STRENGTH, 1) } : ink;
}

/** Whether the fill over an outline in this ink will hide the inner half of its stroke. */
export function isReplacedByFill(ink: Ink): boolean {
  return ink.isInReplacer || ink.replaces * FILL_STRENGTH >= 1;
}

/** Calls `drawShape` with the canvas set up for an ink. Replacing is erasing and then adding. */
export function lay(context: CanvasRenderingContext2D, ink: Ink, drawShape: () => void): void {
  const alpha = alphaOf(ink);
  const erases = ink.replaces > 0 && alpha < 1;
  if (erases) {
    context.globalAlpha = ink.replaces;
    context.globalCompositeOperation = "destination-out";
    drawShape();
  }
  context.globalAlpha = alpha;
  context.globalCompositeOperation = erases || ink.adds ? "lighter" : "source-over";
  drawShape();
}
