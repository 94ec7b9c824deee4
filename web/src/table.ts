import { Handle } from "./engine/handle.js";
import { type Bytes, asBytes } from "./loading/fetching.js";
import { engineOf } from "./loading/own-files.js";

/** The lines of a CSV, TSV or PO file. */
export class Table {
  readonly #handle: Handle;

  /** @internal */
  constructor(handle: Handle) {
    this.#handle = handle;
  }

  /** `name` is its file's, which tells a PO file from the others and may give its language. */
  static async fromBytes(name: string, bytes: Bytes): Promise<Table> {
    return new Table(new Handle(await engineOf("tables"), "table_from_bytes", null, String(name), asBytes(bytes)));
  }

  /**
   * The markup of a line: in `locale`, else in a wider one, else in the source language. Null for a key that it lacks.
   * `count` chooses among the plural forms of a PO file or a Godot table.
   */
  line(key: string, locale?: string | null, count?: number): string | null {
    const reply = this.#handle.call("line", count !== undefined, Number(count), String(key), locale?.toString());
    return reply.optional(() => reply.text());
  }

  /** The codes of its languages. */
  get locales(): string[] {
    return this.#handle.call("locales").texts();
  }

  /** What was odd about the file, such as rows that are left out. */
  get warnings(): string[] {
    return this.#handle.call("warnings").texts();
  }

  free(): void {
    this.#handle.free();
  }
}
