export const MEGABYTE = 2 ** 20;

/** What an entry takes beside its own data. */
const ENTRY_BYTES = 256;

type Key = number | string;

/** Keeps values up to a number of bytes, and drops first those that have gone unused. */
export class Cache<Value> {
  readonly #mostBytes: number;
  /** From the oldest. */
  readonly #entries = new Map<Key, { value: Value; bytes: number; wasUsed: boolean }>();
  #bytes = 0;

  constructor(mostBytes: number) {
    this.#mostBytes = mostBytes;
  }

  get(key: Key): Value | undefined {
    const entry = this.#entries.get(key);
    if (entry) entry.wasUsed = true;
    return entry?.value;
  }

  /** Gives the value back. One that is larger than the whole cache is not kept. */
  keep(key: Key, value: Value, valueBytes: number): Value {
    const bytes = valueBytes + ENTRY_BYTES;
    if (bytes > this.#mostBytes) return value;
    this.#bytes += bytes - (this.#entries.get(key)?.bytes ?? 0);
    this.#entries.delete(key);
    if (this.#bytes > this.#mostBytes) this.#makeRoom();
    this.#entries.set(key, { value, bytes, wasUsed: false });
    return value;
  }

  #makeRoom(): void {
    for (const [key, entry] of this.#entries) {
      if (this.#bytes <= this.#mostBytes) return;
      this.#entries.delete(key);
      // One that was used goes to the back of the queue, where this loop may meet it again.
      if (entry.wasUsed) this.#entries.set(key, entry);
      else this.#bytes -= entry.bytes;
      entry.wasUsed = false;
    }
  }
}
