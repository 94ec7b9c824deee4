import type { Handle } from "./engine/handle.js";
import type { Reply } from "./engine/reply.js";

/** The x, y, width and height, in pixels of the scene's canvas. */
export type Bounds = [x: number, y: number, width: number, height: number];

/** A glyph's text and its channels, as `kinetype sample` prints them. A scene that uses more channels lists those too. */
export interface GlyphState {
  text: string;
  opacity: number;
  letter_spacing: number;
  rotation: number;
  translation: number[];
  scale: number[];
  shear: number[];
  pivot: number[];
  shadow_offset: number[];
  color: number[];
  shadow_color: number[];
  [channel: string]: string | number | number[];
}

/** @internal */
export function readStates(reply: Reply): GlyphState[] {
  const properties = reply.list(() => ({ name: reply.text(), channelCount: reply.number() }));
  return reply.list(() => {
    const state = { text: reply.text() } as GlyphState;
    for (const { name, channelCount } of properties) {
      state[name] = channelCount === 1 ? reply.number() : reply.numbers(channelCount);
    }
    return state;
  });
}

const readBounds = (reply: Reply) => reply.optional(() => reply.numbers(4) as Bounds);

/** What can be asked of a baked scene. In a scene with items, glyphs and text are those of the main text. */
export class Scene {
  /** @internal */
  readonly handle: Handle;

  /** @internal */
  constructor(handle: Handle) {
    this.handle = handle;
  }

  /** Seconds until the end of the last outro, with every wait at its baked length. */
  get duration(): number {
    return this.handle.call("duration").number();
  }

  get glyphCount(): number {
    return this.handle.call("glyph_count").number();
  }

  get pageCount(): number {
    return this.handle.call("page_count").number();
  }

  /** The text with no markup. */
  get plainText(): string {
    return this.handle.call("plain_text").text();
  }

  /** The text of every item, a line each: what a screen reader should say. */
  get readableText(): string {
    const texts = this.handle.call("texts").texts();
    // A picture or a shape is one such character.
    const words = texts.map((text) => text.replaceAll("\ufffc", ""));
    return words.filter((text) => text.trim()).join("\n");
  }

  get canvasSize(): [width: number, height: number] {
    return this.handle.call("canvas_size").numbers() as [number, number];
  }

  /** Two hashes, as hex digits. One changes when the text does, and the other when anything else in the bake does. */
  get fingerprints(): { text: string; blueprint: string } {
    const halves = this.handle.call("fingerprints").numbers();
    const digits = halves.map((half) => half.toString(16).padStart(8, "0"));
    return { text: digits[0] + digits[1], blueprint: digits[2] + digits[3] };
  }

  /**
   * When the first page has come to rest, and whether all of the scene is then on show.
   * @internal
   */
  get poster(): { time: number; isWhole: boolean } {
    const reply = this.handle.call("poster");
    return { time: reply.number(), isWhole: reply.flag() };
  }

  /** One glyph's cell at rest. */
  cell(glyph: number): Bounds | null {
    return readBounds(this.handle.call("cell", Number(glyph)));
  }

  /** The bounds of a page's letters at rest. */
  pageBounds(page: number): Bounds | null {
    return readBounds(this.handle.call("page_bounds", Number(page)));
  }

  /** The same for the item of that name: the letters of a text, or the box of anything else. */
  itemBounds(name: string): Bounds | null {
    return readBounds(this.handle.call("item_bounds", String(name)));
  }

  /** Each glyph's state at a time in seconds. */
  sample(time: number): GlyphState[] {
    return readStates(this.handle.call("sample", Number(time)));
  }
}
