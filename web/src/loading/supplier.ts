// Gives a project's bakes the fonts, dictionaries and pictures that they ask for.

import { type Engine, type Need, Unmet } from "../engine/engine.js";
import { Handle } from "../engine/handle.js";
import { downloadPart } from "./download.js";
import { inFile } from "./fetching.js";
import { fetchOwnFile } from "./own-files.js";
import { decodePicture } from "./pictures.js";

/** What it has supplied lasts until the project and all of its animators are freed. */
export class Supplier {
  readonly #engine: Engine;
  readonly #packUrl: string | null;
  /** By the keys of their needs. */
  readonly #supplies = new Map<string, Promise<Handle>>();
  #holderCount = 1;

  /** @param packUrl Null for a pack that was given whole. */
  constructor(engine: Engine, packUrl: string | null) {
    this.#engine = engine;
    this.#packUrl = packUrl;
  }

  hold(): this {
    this.#holderCount += 1;
    return this;
  }

  release(): void {
    this.#holderCount -= 1;
    if (this.#holderCount > 0) return;
    for (const supply of this.#supplies.values()) {
      // Whoever waited for one that failed has been told.
      supply.then((handle) => handle.free()).catch(() => {});
    }
    this.#supplies.clear();
  }

  /** Does `work` again and again until it lacks nothing. The first try is made before this returns. */
  async run<T>(work: () => T): Promise<T> {
    for (;;) {
      try {
        return work();
      } catch (error) {
        if (!(error instanceof Unmet)) throw error;
        await Promise.all(error.needs.map((need) => this.#supplyOnce(need)));
      }
    }
  }

  #supplyOnce(need: Need): Promise<Handle> {
    let supply = this.#supplies.get(need.key);
    if (!supply) {
      supply = this.#supply(need);
      this.#supplies.set(need.key, supply);
      supply.catch(() => this.#supplies.delete(need.key));
    }
    return supply;
  }

  async #supply(need: Need): Promise<Handle> {
    const give = (bytes: Uint8Array, checksum?: number) =>
      new Handle(this.#engine, "supply", null, need.key, bytes, checksum !== undefined, checksum);
    if (need.kind === "ownFile") return give(await fetchOwnFile(need.key));
    if (need.kind === "picture") return give(await decodePicture(need.file, need.placing));
    const url = this.#packUrl;
    if (url === null) throw new Error("this pack is cut short; copy or make it again");
    return inFile(url, async () => give(await downloadPart(url, need.start, need.length), need.checksum));
  }
}
