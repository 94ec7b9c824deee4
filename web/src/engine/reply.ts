/** Reads a reply of the engine from its start to its end. It is good only until the next call. */
export class Reply {
  readonly #numbers: Float64Array;
  /** How many numbers have been read. */
  position = 0;

  constructor(numbers: Float64Array) {
    this.#numbers = numbers;
  }

  number(): number {
    return this.#numbers[this.position++];
  }

  flag(): boolean {
    return this.number() !== 0;
  }

  /** The next numbers, where they lie in the engine's memory. By default, all that are left. */
  view(count = this.#numbers.length - this.position): Float64Array {
    this.position += count;
    return this.#numbers.subarray(this.position - count, this.position);
  }

  /** All that has been read since a position. */
  since(start: number): Float64Array {
    return this.#numbers.subarray(start, this.position);
  }

  numbers(count?: number): number[] {
    return Array.from(this.view(count));
  }

  text(): string {
    return this.list(() => String.fromCodePoint(this.number())).join("");
  }

  bytes(): Uint8Array<ArrayBuffer> {
    const length = this.number();
    const words = Uint32Array.from(this.view(Math.ceil(length / 4)));
    return new Uint8Array(words.buffer, 0, length);
  }

  /** A count, and then that many values. */
  list<T>(read: () => T): T[] {
    return Array.from({ length: this.number() }, read);
  }

  /** Values, to the end of the reply. */
  rest<T>(read: () => T): T[] {
    const values = [];
    while (this.position < this.#numbers.length) values.push(read());
    return values;
  }

  texts(): string[] {
    return this.rest(() => this.text());
  }

  optional<T>(read: () => T): T | null {
    return this.flag() ? read() : null;
  }
}
