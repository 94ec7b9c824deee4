import type { Engine } from "./engine/engine.js";
import { Handle } from "./engine/handle.js";
import { download } from "./loading/download.js";
import { type Bytes, asBytes, inFile } from "./loading/fetching.js";
import { engineOf } from "./loading/own-files.js";
import { bakerFor } from "./loading/pack-index.js";
import { Supplier } from "./loading/supplier.js";
import { Table } from "./table.js";

/** What each `{name}` of a text stands for. The values are never markup. */
export type Arguments = Record<string, string | number>;

/** @internal */
export const namesAndValues = (values: Arguments = {}) => Object.entries(values).flat().map(String);

/** What `kinetype parse` prints. */
export interface Parsed {
  plain: string;
  display: string;
  warnings: Record<string, unknown>[];
  glyphs: Record<string, unknown>[];
  tree: Record<string, unknown>[];
}

export interface ParseOptions {
  locale?: string;
  arguments?: Arguments;
  /** Cuts the display text after this many glyphs. */
  prefix?: number;
}

/** A `.ktp` file. All of its animators share its fonts and pictures. */
export class Project {
  /** @internal */
  readonly handle: Handle;
  /** @internal */
  readonly supplier: Supplier;

  /** @internal */
  constructor(engine: Engine, bytes: Uint8Array, url: string | null) {
    this.handle = new Handle(engine, "from_pack", null, bytes);
    this.supplier = new Supplier(engine, url);
  }

  /** Large fonts stay on the server until a text needs them. */
  static async load(url: string | URL): Promise<Project> {
    // The page's own address may change before a font is fetched.
    const whole = new URL(url, globalThis.document?.baseURI ?? globalThis.location?.href).href;
    const bytes = await download(whole);
    const engine = await engineOf(bakerFor(bytes));
    return inFile(url, () => new Project(engine, bytes, whole));
  }

  static async fromPack(bytes: Bytes): Promise<Project> {
    const pack = asBytes(bytes);
    return new Project(await engineOf(bakerFor(pack)), pack, null);
  }

  /** What was odd about the file, such as unknown fields. */
  get warnings(): string[] {
    return this.handle.call("warnings").texts();
  }

  get sceneNames(): string[] {
    return this.handle.call("scene_names").texts();
  }

  get tableNames(): string[] {
    return this.handle.call("table_names").texts();
  }

  /** One of its string tables, by the name of its file. */
  async table(name: string): Promise<Table> {
    const file = this.handle.call("table_file", String(name)).bytes();
    return new Table(new Handle(await engineOf("tables"), "table_of_pack", null, file));
  }

  /** The content of one of its `sounds`, as a `sound` event names it, or of another of its files. */
  file(name: string): Promise<Uint8Array<ArrayBuffer>> {
    return this.supplier.run(() => this.handle.call("file", String(name)).bytes());
  }

  /** Reads markup with the project's effects, styles, images and dialect, and bakes nothing. */
  async parse(markup: string, options: ParseOptions = {}): Promise<Parsed> {
    const { locale, prefix } = options;
    const texts = [String(markup), String(locale ?? ""), ...namesAndValues(options.arguments)];
    const parse = () => this.handle.call("parse", prefix !== undefined, Number(prefix), ...texts).text();
    return JSON.parse(await this.supplier.run(parse)) as Parsed;
  }

  /** Its animators play on. */
  free(): void {
    if (!this.handle.isFreed) this.supplier.release();
    this.handle.free();
  }
}
