import { Artwork } from "./draw/index.js";
import type { Engine } from "./engine/engine.js";
import { Handle } from "./engine/handle.js";
import { type Bytes, asBytes, fetchBytes, inFile } from "./loading/fetching.js";
import { engineOf } from "./loading/own-files.js";
import { Scene } from "./scene.js";

/** A `.ktb` file. Any number of players share one. */
export class Baked extends Scene {
  /** @internal */
  readonly artwork = new Artwork();

  /** @internal */
  constructor(engine: Engine, bytes: Uint8Array) {
    super(new Handle(engine, "load", null, bytes));
  }

  static async load(url: string | URL): Promise<Baked> {
    const [engine, bytes] = await Promise.all([engineOf("player"), fetchBytes(url)]);
    return inFile(url, () => new Baked(engine, bytes));
  }

  static async fromBytes(bytes: Bytes): Promise<Baked> {
    return new Baked(await engineOf("player"), asBytes(bytes));
  }

  /** Its players play on. */
  free(): void {
    this.handle.free();
  }
}
