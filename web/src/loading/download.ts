// Downloads a file, but for the large fonts of a pack.

import { inFile, request } from "./fetching.js";
import { HEADER_BYTES, endOfIndex, entriesOf } from "./pack-index.js";

/** Fonts of fewer bytes than this come sooner with their pack than by a request of their own. */
const SMALL_FONTS = 100_000;
const PARTIAL_CONTENT = 206;

/** Reads a response no further than it is asked to. */
class GradualReader {
  readonly #reader: ReadableStreamDefaultReader<Uint8Array<ArrayBuffer>> | undefined;
  readonly #chunks: Uint8Array<ArrayBuffer>[] = [];
  #length = 0;

  constructor(response: Response) {
    this.#reader = response.body?.getReader();
  }

  /** Its first bytes. They are fewer if it has no more. */
  async first(count: number): Promise<Uint8Array<ArrayBuffer>> {
    while (this.#length < count) {
      const chunk = (await this.#reader?.read())?.value;
      if (!chunk) break;
      this.#chunks.push(chunk);
      this.#length += chunk.length;
    }
    const bytes = new Uint8Array(this.#length);
    let filled = 0;
    for (const chunk of this.#chunks) {
      bytes.set(chunk, filled);
      filled += chunk.length;
    }
    return bytes.subarray(0, count);
  }

  async stop(): Promise<void> {
    await this.#reader?.cancel();
  }
}

/** Null if there are none. */
async function startOfLargeFonts(reader: GradualReader): Promise<number | null> {
  const indexEnd = endOfIndex(await reader.first(HEADER_BYTES));
  const entries = entriesOf(await reader.first(indexEnd));
  const fonts = entries.slice(entries.findLastIndex((entry) => !entry.font) + 1);
  const size = fonts.reduce((sum, font) => sum + font.length, 0);
  return size > SMALL_FONTS ? indexEnd + fonts[0].offset : null;
}

export function download(url: string | URL): Promise<Uint8Array> {
  return inFile(url, async () => {
    const reader = new GradualReader(await request(url));
    // These are in memory already, and a page may revoke a blob's address once it has loaded.
    const isLocal = /^(blob|data):/.test(String(url));
    const bytes = await reader.first((isLocal ? null : await startOfLargeFonts(reader)) ?? Infinity);
    await reader.stop();
    return bytes;
  });
}

/** A server that keeps a file compressed gives ranges of the compressed bytes, so it is asked again for no range. */
export async function downloadPart(url: string | URL, start: number, length: number): Promise<Uint8Array> {
  const range = { headers: { Range: `bytes=${start}-${start + length - 1}` } };
  const part = await readPart(url, start, length, range).catch(() => null);
  return part?.length === length ? part : readPart(url, start, length);
}

/** A server that knows no ranges sends the file from its start, and is stopped at the end of the part. */
async function readPart(url: string | URL, start: number, length: number, options?: RequestInit): Promise<Uint8Array> {
  const response = await request(url, options);
  const skipped = response.status === PARTIAL_CONTENT ? 0 : start;
  const reader = new GradualReader(response);
  const bytes = await reader.first(skipped + length);
  await reader.stop();
  return bytes.subarray(skipped);
}
