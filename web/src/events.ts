// What a player reports, as DOM events.

import type { Reply } from "./engine/reply.js";

export type Stage = "intro" | "default" | "outro";

/** @internal */
export const STAGES: Stage[] = ["intro", "default", "outro"];

/** Its `detail.time` is the scene time at which it fell due, in seconds. */
type TimedEvent<Detail = unknown> = CustomEvent<{ time: number } & Detail>;

export interface PlayerEventMap {
  /** A glyph has been revealed. `isSkipped` says that `advance` or `skipToEnd` has jumped over it. */
  glyph: TimedEvent<{ index: number; text: string; isSpace: boolean; isSkipped: boolean }>;
  /** A text has reached an `<event>` tag, or the scene a marker. */
  marker: TimedEvent<{ name: string; attributes: Record<string, string> }>;
  /** The text has reached a `<wait/>` or the end of a page, and stays until `advance`. */
  waiting: TimedEvent;
  /** All of the last page has appeared, and stays until `advance` or `dismiss`. */
  prompt: TimedEvent;
  stagechanged: TimedEvent<{ stage: Stage }>;
  /** The page's text has come to rest. */
  settled: TimedEvent;
  looprestarted: TimedEvent;
  complete: TimedEvent;
  /** A sound is to be played. `Project.file(name)` gives its bytes. */
  sound: TimedEvent<{ name: string; pitch: number; volume: number }>;
  /** A new bake has taken the old one's place, so its text and its size may have changed. */
  baked: TimedEvent;
  /** A bake that nobody awaits has failed, and the last good one plays on. */
  error: ErrorEvent;
}

/** @internal */
export const TIMED_EVENTS = [
  "glyph",
  "marker",
  "waiting",
  "prompt",
  "stagechanged",
  "settled",
  "looprestarted",
  "complete",
  "sound",
  "baked",
] as const;

function readDetail(type: string, reply: Reply): object {
  switch (type) {
    case "glyph":
      return { index: reply.number(), text: reply.text(), isSpace: reply.flag(), isSkipped: reply.flag() };
    case "marker":
      return { name: reply.text(), attributes: Object.fromEntries(reply.list(() => [reply.text(), reply.text()])) };
    case "stagechanged":
      return { stage: STAGES[reply.number()] };
    case "sound":
      return { name: reply.text(), pitch: reply.number(), volume: reply.number() };
    default:
      return {};
  }
}

/** @internal */
export function readEvents(reply: Reply): CustomEvent[] {
  return reply.rest(() => {
    const time = reply.number();
    const type = reply.text();
    return new CustomEvent(type, { detail: { time, ...readDetail(type, reply) } });
  });
}

/** @internal */
export const errorEvent = (error: Error) => new ErrorEvent("error", { error, message: error.message });
