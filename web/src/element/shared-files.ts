// The files that elements play. All elements with one address share one download, and one copy in the engine.

import { Baked } from "../baked.js";
import { download } from "../loading/download.js";
import { inFile } from "../loading/fetching.js";
import { engineOf } from "../loading/own-files.js";
import { bakerFor, isPack } from "../loading/pack-index.js";
import { Project } from "../project.js";

/** A file that no element uses is kept for this many milliseconds, since a page often replaces one element with another. */
const GRACE = 1000;

const files = new Map<string, SharedFile>();

async function open(url: string): Promise<Baked | Project> {
  // The content says what the file is, but this name lets the player's download start at once.
  if (new URL(url).pathname.endsWith(".ktb")) engineOf("player").catch(() => {});
  const bytes = await download(url);
  const engine = await engineOf(isPack(bytes) ? bakerFor(bytes) : "player");
  return inFile(url, () => (isPack(bytes) ? new Project(engine, bytes, url) : new Baked(engine, bytes)));
}

export class SharedFile {
  readonly content: Promise<Baked | Project>;
  readonly #url: string;
  #opened: Baked | Project | null = null;
  #userCount = 0;
  #timer: ReturnType<typeof setTimeout> | undefined;

  private constructor(url: string) {
    this.#url = url;
    this.content = open(url);
    // The next element tries a file that has failed again.
    this.content.then(
      (opened) => (this.#opened = opened),
      () => this.#unlist(),
    );
  }

  /** Each call is to be matched by one of `release`. */
  static use(url: string): SharedFile {
    let file = files.get(url);
    if (!file || file.#opened?.handle.engine.isBroken) {
      file = new SharedFile(url);
      files.set(url, file);
    }
    clearTimeout(file.#timer);
    file.#userCount += 1;
    return file;
  }

  release(): void {
    this.#userCount -= 1;
    if (this.#userCount > 0) return;
    this.#timer = setTimeout(() => {
      this.#unlist();
      this.content.then((opened) => opened.free()).catch(() => {});
    }, GRACE);
  }

  #unlist(): void {
    if (files.get(this.#url) === this) files.delete(this.#url);
  }
}
