// Reads a draw list, and asks for the shapes and fills in it that the artwork does not hold yet.

import type { Artwork } from "./artwork.js";
import { widenByBox } from "./bounds.js";
import { keyOf } from "./key.js";
import type { Draw, DrawList, Entry, Fill, Group, Picture, Shading, Shape, Smear } from "./list.js";
import { multiply, placement } from "./matrix.js";
import { newContext } from "./pictures.js";
import { DrawReply } from "./reply.js";
import type { DrawSource } from "./source.js";

/** The kinds of entry, but for a group. */
const END = 0;
const DRAW = 1;
/** The kind of a shape of one frame alone, whose steps follow. */
const PASSING = 2;
/** What is kept of each number in a reply. */
const BYTES_PER_PIXEL = 4;
const BYTES_PER_COORDINATE = 64;

/** The corners, the sides, and last the image's own place. */
const MARGIN_SHIFTS = [
  [-1, -1],
  [1, -1],
  [-1, 1],
  [1, 1],
  [0, -1],
  [0, 1],
  [-1, 0],
  [1, 0],
  [0, 0],
];

export function readDrawList(source: DrawSource, artwork: Artwork, width: number, height: number): DrawList {
  // A copy, since asking for a shape overwrites the reply.
  const reply = new DrawReply(source.drawList(width, height).slice());
  const reader = new ListReader(reply, source, artwork);
  return { entries: reader.entries(), smear: reader.smear() };
}

/** Browsers snap an upright image's edges to whole pixels. So those are repeated in a margin, which a clip cuts off. */
function readImage(reply: DrawReply, key: number): Picture {
  const matrix = multiply(reply.matrix(), placement(-1, -1));
  const pixels = reply.pixels();
  const context = newContext(pixels.width + 2, pixels.height + 2);
  for (const [x, y] of MARGIN_SHIFTS) context.putImageData(pixels, 1 + x, 1 + y);
  return { key, canvas: context.canvas, matrix };
}

class ListReader {
  readonly #reply: DrawReply;
  readonly #source: DrawSource;
  readonly #artwork: Artwork;

  constructor(reply: DrawReply, source: DrawSource, artwork: Artwork) {
    this.#reply = reply;
    this.#source = source;
    this.#artwork = artwork;
  }

  entries(): Entry[] {
    const entries = [];
    for (let kind = this.#reply.number(); kind > END; kind = this.#reply.number()) {
      entries.push(kind === DRAW ? this.#draw() : this.#group());
    }
    return entries;
  }

  smear(): Smear | null {
    const reply = this.#reply;
    const length = reply.number();
    if (!length) return null;
    return {
      left: reply.number(),
      top: reply.number(),
      width: reply.number(),
      height: reply.number(),
      samples: Array.from({ length }, () => this.entries()),
    };
  }

  #draw(): Draw {
    const reply = this.#reply;
    const matrix = reply.matrix();
    const opacity = reply.number();
    const brush = reply.brush();
    const start = reply.position;
    return {
      matrix,
      opacity,
      brush,
      shading: reply.flag() ? this.#shading() : null,
      shape: this.#shape(),
      grow: reply.number(),
      isCrisp: reply.flag(),
      isOutline: reply.flag(),
      isFill: reply.flag(),
      key: reply.keySince(start),
    };
  }

  #group(): Group {
    const reply = this.#reply;
    const group: Group = {
      matrix: reply.matrix(),
      opacity: reply.number(),
      brush: reply.flag() ? reply.brush() : null,
      blur: reply.number(),
      gain: reply.number(),
      replaces: reply.flag(),
      adds: reply.flag(),
      band: reply.flag() ? reply.band() : null,
      mask: reply.flag() ? this.entries() : null,
      bounds: reply.flag() ? reply.bounds() : null,
      entries: [],
      key: 0,
    };
    const start = reply.position;
    group.entries = this.entries();
    if (group.bounds) group.key = keyOf([group.blur, group.gain, Number(group.replaces)], reply.keySince(start));
    return group;
  }

  #shape(): Shape {
    const reply = this.#reply;
    const kind = reply.number();
    if (kind === PASSING) return reply.paths(reply.flag());
    const name = [kind, reply.number(), reply.number(), reply.number(), reply.number()] as const;
    const key = keyOf(name);
    const known = this.#artwork.shapes.get(key);
    if (known) return known;

    const geometry = new DrawReply(this.#source.geometry(...name));
    const image = geometry.flag() ? readImage(geometry, key) : null;
    const shape = { ...geometry.paths(false), image };
    if (image) {
      const { width, height } = image.canvas;
      const edges = new Path2D();
      edges.rect(1, 1, width - 2, height - 2);
      shape.path.addPath(edges, image.matrix);
      widenByBox(shape.bounds, { left: 0, top: 0, right: width, bottom: height }, 0, image.matrix);
    }
    const bytes = geometry.position * (image ? BYTES_PER_PIXEL : BYTES_PER_COORDINATE);
    return this.#artwork.shapes.keep(key, shape, bytes);
  }

  #shading(): Shading {
    const reply = this.#reply;
    return {
      source: reply.flag() ? { fill: this.#fill(reply.number()), matrix: reply.matrix() } : { color: reply.color() },
      tint: reply.color(),
      sweep: reply.flag() ? { band: reply.band(), color: reply.color() } : null,
    };
  }

  #fill(index: number): Fill {
    const known = this.#artwork.fills.get(index);
    if (known) return known;

    const reply = new DrawReply(this.#source.fill(index));
    const fill = {
      index,
      image: reply.flag() ? reply.pixels() : null,
      isRadial: reply.flag(),
      stops: Array.from({ length: reply.number() }, () => ({ place: reply.number(), color: reply.color() })),
    };
    return this.#artwork.fills.keep(index, fill, reply.position * BYTES_PER_PIXEL);
  }
}
