// Calls into one of the engine's modules. `src/api/web/` is the other side.

import { Reply } from "./reply.js";

/** Numbers and flags go to the engine in their order, and so do texts and files. One that is missing is left out. */
export type Argument = number | boolean | string | Uint8Array | null | undefined;

/** What a bake lacks. `start` and `length` give a part of its pack. */
export type Need =
  | { key: string; kind: "ownFile" }
  | { key: string; kind: "partOfPack"; start: number; length: number; checksum: number }
  | { key: string; kind: "picture"; file: Uint8Array<ArrayBuffer>; placing: Placing | null };

/** For an SVG: the size of the picture to make, and the SVG's place in that. */
export interface Placing {
  size: [width: number, height: number];
  place: [x: number, y: number, width: number, height: number];
}

/** Thrown by a call that can be made again once its needs are met. */
export class Unmet extends Error {
  constructor(readonly needs: Need[]) {
    super("a font, a dictionary or a picture has not arrived yet");
  }
}

interface Exports {
  memory: WebAssembly.Memory;
  kt_web_part(length: number): number;
  kt_web_call(handle: number, ...numbers: number[]): number;
}

const FAILED = 1;
const WAITING = 2;
const OWN_FILE = 0;
const PART_OF_PACK = 1;
const NUMBERS_A_CALL = 5;

const encoder = new TextEncoder();

function readNeed(reply: Reply): Need {
  const key = reply.text();
  const kind = reply.number();
  if (kind === OWN_FILE) return { key, kind: "ownFile" };
  if (kind !== PART_OF_PACK) {
    const file = reply.bytes();
    const placing = reply.optional(() => ({ size: reply.numbers(2), place: reply.numbers(4) }) as Placing);
    return { key, kind: "picture", file, placing };
  }
  return { key, kind: "partOfPack", start: reply.number(), length: reply.number(), checksum: reply.number() };
}

/** One instance of a module. It holds any number of players. */
export class Engine {
  /** Null once it has trapped, since its memory may then be in any state. */
  #exports: Exports | null;

  constructor(instance: WebAssembly.Instance) {
    this.#exports = instance.exports as unknown as Exports;
  }

  get isBroken(): boolean {
    return this.#exports === null;
  }

  call(name: string, handle: number, ...values: Argument[]): Reply {
    const reply = this.#send(name, handle, values);
    const outcome = reply.number();
    if (outcome === FAILED) throw new Error(reply.text());
    if (outcome === WAITING) throw new Unmet(reply.rest(() => readNeed(reply)));
    return reply;
  }

  #send(name: string, handle: number, values: Argument[]): Reply {
    const exports = this.#exports;
    let cause;
    try {
      if (exports) return send(exports, handle, [...values, name]);
    } catch (error) {
      cause = error;
    }
    this.#exports = null;
    throw new Error("Kinetype has failed inside, perhaps for lack of memory; load the file again", { cause });
  }
}

function send(exports: Exports, handle: number, values: Argument[]): Reply {
  const numbers = [];
  for (const value of values) {
    if (value === null || value === undefined) continue;
    if (typeof value === "string" || value instanceof Uint8Array) {
      const bytes = typeof value === "string" ? encoder.encode(value) : value;
      // An address past 2 GiB arrives as a negative number.
      const address = exports.kt_web_part(bytes.length) >>> 0;
      new Uint8Array(exports.memory.buffer).set(bytes, address);
    } else {
      numbers.push(Number(value));
    }
  }
  while (numbers.length < NUMBERS_A_CALL) numbers.push(0);
  const address = exports.kt_web_call(handle, ...numbers) >>> 0;
  const counted = new Float64Array(exports.memory.buffer, address);
  return new Reply(counted.subarray(1, 1 + counted[0]));
}
