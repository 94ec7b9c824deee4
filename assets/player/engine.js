// Asks engine.wasm about a scene, and reads its replies. `src/api/web/` is the other side.

const END = 0;
const DRAW = 1;
const PASSING = 2;

/** One instance of the module, holding one `.ktb`. */
export class EngineInstance {
  #functions;
  #memory;

  /**
   * @param {WebAssembly.Module} module
   * @param {Uint8Array} file
   */
  constructor(module, file) {
    const { exports } = new WebAssembly.Instance(module);
    this.#functions = /** @type {Record<string, (...numbers: number[]) => number>} */ (exports);
    this.#memory = /** @type {WebAssembly.Memory} */ (exports.memory);
    const address = this.#functions.kt_web_file(file.length);
    new Uint8Array(this.#memory.buffer).set(file, address);
  }

  /**
   * Calls a function, and gives a copy of its reply.
   * @param {string} name
   * @param {number[]} numbers
   */
  call(name, ...numbers) {
    const address = this.#functions[name](...numbers);
    const reply = new Float64Array(this.#memory.buffer, address);
    return reply.slice(1, 1 + reply[0]);
  }
}

/** Reads a reply from its start to its end. */
class ReplyReader {
  #numbers;
  #next = 0;

  /** @param {Float64Array} numbers */
  constructor(numbers) {
    this.#numbers = numbers;
  }

  number() {
    return this.#numbers[this.#next++];
  }

  flag() {
    return this.number() !== 0;
  }

  /** @param {number} count */
  view(count) {
    this.#next += count;
    return this.#numbers.subarray(this.#next - count, this.#next);
  }

  /** @param {number} count */
  numbers(count) {
    return Array.from(this.view(count));
  }

  text() {
    return this.list(() => String.fromCodePoint(this.number())).join("");
  }

  /**
   * @template T
   * @param {() => T} read
   */
  list(read) {
    return Array.from({ length: this.number() }, read);
  }

  /**
   * @template T
   * @param {() => T} read
   */
  optional(read) {
    return this.flag() ? read() : null;
  }

  matrix() {
    return this.numbers(6);
  }

  /** @returns {Brush} */
  brush() {
    return { multiplies: this.flag(), color: this.numbers(4) };
  }

  /** @returns {Band} */
  band() {
    return { axis: this.numbers(2), from: this.number(), to: this.number(), softness: this.number() };
  }

  pixels() {
    const [width, height] = this.numbers(2);
    const bytes = new Uint8ClampedArray(Uint32Array.from(this.view(width * height)).buffer);
    return new ImageData(bytes, width, height);
  }

  /** @returns {NonNullable<Shape["image"]>} */
  image() {
    return { matrix: this.matrix(), pixels: this.pixels() };
  }

  /**
   * A path, as SVG writes one.
   * @param {boolean} isLine Whether its contours stay open.
   */
  pathData(isLine) {
    const close = isLine ? "" : "Z";
    const steps = this.list(() => {
      const kind = this.number();
      const verb = [`${close}M`, "L", "Q", "C"][kind];
      return verb + this.numbers(2 * Math.max(kind, 1)).join(" ");
    });
    // Each contour closes as the next starts, but the first has none before it.
    return steps.length > 0 ? steps.join("").slice(close.length) + close : "";
  }
}

/** A baked scene. It throws where its file cannot be played. */
export class Scene {
  #instance;
  #glyphTexts;
  #properties;
  /** @type {Map<string, Shape>} */
  #shapes = new Map();
  /** @type {Map<number, Fill>} */
  #fills = new Map();

  /**
   * @param {WebAssembly.Module} module
   * @param {Uint8Array} file
   */
  constructor(module, file) {
    this.#instance = new EngineInstance(module, file);
    const reply = this.#ask("kt_web_open");
    const error = reply.optional(() => reply.text());
    if (error !== null) throw new Error(error);
    this.duration = reply.number();
    /** When the first page has come to rest. */
    this.settled = reply.number();
    this.#glyphTexts = reply.list(() => reply.text());
    this.#properties = reply.list(() => ({ name: reply.text(), channelCount: reply.number() }));
  }

  /**
   * Each glyph's text and state, as `kinetype sample` prints them.
   * @param {number} time
   */
  sample(time) {
    const reply = this.#ask("kt_web_sample", time);
    return this.#glyphTexts.map((text) => {
      /** @type {Record<string, string | number | number[]>} */
      const glyph = { text };
      for (const { name, channelCount } of this.#properties) {
        glyph[name] = channelCount === 1 ? reply.number() : reply.numbers(channelCount);
      }
      return glyph;
    });
  }

  /**
   * What to draw at a time, in a picture of this size.
   * @param {number} time
   * @param {number} width
   * @param {number} height
   * @returns {{ entries: Entry[], smear: Smear | null }}
   */
  picture(time, width, height) {
    const reply = this.#ask("kt_web_draw", time, width, height);
    const entries = this.#entries(reply);
    const length = reply.number();
    if (!length) return { entries, smear: null };
    const area = reply.numbers(4);
    return { entries, smear: { area, samples: Array.from({ length }, () => this.#entries(reply)) } };
  }

  /**
   * @param {string} name
   * @param {number[]} numbers
   */
  #ask(name, ...numbers) {
    return new ReplyReader(this.#instance.call(name, ...numbers));
  }

  /**
   * @param {ReplyReader} reply
   * @returns {Entry[]}
   */
  #entries(reply) {
    const entries = [];
    for (let kind = reply.number(); kind !== END; kind = reply.number()) {
      entries.push(kind === DRAW ? this.#draw(reply) : this.#group(reply));
    }
    return entries;
  }

  /**
   * @param {ReplyReader} reply
   * @returns {Draw}
   */
  #draw(reply) {
    return {
      matrix: reply.matrix(),
      opacity: reply.number(),
      brush: reply.brush(),
      shading: reply.optional(() => this.#shading(reply)),
      shape: this.#shape(reply),
      grow: reply.number(),
      isCrisp: reply.flag(),
      isOutline: reply.flag(),
      isFill: reply.flag(),
    };
  }

  /**
   * @param {ReplyReader} reply
   * @returns {Group}
   */
  #group(reply) {
    return {
      matrix: reply.matrix(),
      opacity: reply.number(),
      brush: reply.optional(() => reply.brush()),
      blur: reply.number(),
      gain: reply.number(),
      replaces: reply.flag(),
      adds: reply.flag(),
      band: reply.optional(() => reply.band()),
      mask: reply.optional(() => this.#entries(reply)),
      bounds: reply.optional(() => reply.numbers(4)),
      entries: this.#entries(reply),
    };
  }

  /**
   * @param {ReplyReader} reply
   * @returns {Shape}
   */
  #shape(reply) {
    const kind = reply.number();
    if (kind === PASSING) {
      const isLine = reply.flag();
      const data = reply.pathData(isLine);
      return { id: data, path: new Path2D(data), isLine, image: null };
    }
    const name = [kind, ...reply.numbers(4)];
    const id = name.join();
    let shape = this.#shapes.get(id);
    if (!shape) {
      const geometry = this.#ask("kt_web_geometry", ...name);
      const image = geometry.optional(() => geometry.image());
      shape = { id, image, path: new Path2D(geometry.pathData(false)), isLine: false };
      this.#shapes.set(id, shape);
    }
    return shape;
  }

  /**
   * @param {ReplyReader} reply
   * @returns {Shading}
   */
  #shading(reply) {
    return {
      source: reply.flag() ? { fill: this.#fill(reply.number()), matrix: reply.matrix() } : { color: reply.numbers(4) },
      tint: reply.numbers(4),
      sweep: reply.optional(() => ({ band: reply.band(), color: reply.numbers(4) })),
    };
  }

  /** @param {number} id */
  #fill(id) {
    let fill = this.#fills.get(id);
    if (!fill) {
      const reply = this.#ask("kt_web_fill", id);
      const image = reply.optional(() => reply.pixels());
      const isRadial = reply.flag();
      const stops = reply.list(() => ({ place: reply.number(), color: reply.numbers(4) }));
      fill = { id, image, isRadial, stops };
      this.#fills.set(id, fill);
    }
    return fill;
  }
}
