// A web server for this machine alone, which notes what it is asked for.

import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import { gzipSync } from "node:zlib";

/** @type {Record<string, string>} */
const CONTENT_TYPES = {
  ".css": "text/css",
  ".html": "text/html; charset=utf-8",
  ".js": "text/javascript",
  ".wasm": "application/wasm",
};

/**
 * Serves `madeFolder` under `/made/`, and `folder` under `/`. An address that ends in `?whole` is sent with no ranges.
 * One that ends in `?gzip` is sent as by a store that keeps it compressed, whose ranges are of the compressed bytes.
 * @param {string} folder
 * @param {string} madeFolder
 * @param {Record<string, string>} headers For every answer.
 */
export async function serve(folder, madeFolder, headers = {}) {
  /** @type {{ path: string, range?: string }[]} */
  const requests = [];
  const server = createServer(async (request, response) => {
    const { pathname, search } = new URL(request.url ?? "/", "http://localhost");
    const { range } = request.headers;
    requests.push({ path: pathname, range });
    const isMade = pathname.startsWith("/made/");
    const path = isMade ? join(madeFolder, pathname.slice("/made/".length)) : join(folder, pathname);
    const file = await readFile(path).catch(() => null);
    if (!file) return response.writeHead(404).end();
    const content = search === "?gzip" ? gzipSync(file) : file;
    if (search === "?gzip") response.setHeader("content-encoding", "gzip");
    const type = CONTENT_TYPES[extname(path)] ?? "application/octet-stream";
    const common = { ...headers, "content-type": type, "cache-control": "no-store" };
    if (!range || search === "?whole") return response.writeHead(200, common).end(content);
    const [first, last] = range.slice("bytes=".length).split("-").map(Number);
    const part = { ...common, "content-range": `bytes ${first}-${last}/${content.length}` };
    response.writeHead(206, part).end(content.subarray(first, last + 1));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const { port } = /** @type {import("node:net").AddressInfo} */ (server.address());
  return { origin: `http://127.0.0.1:${port}`, requests, close: () => server.close() };
}
