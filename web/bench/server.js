// Serves the benchmark's page to this machine alone.

import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join } from "node:path";

/** @type {Record<string, string>} */
const CONTENT_TYPES = { ".html": "text/html", ".js": "text/javascript", ".wasm": "application/wasm" };

const HEADERS = {
  // An isolated page has a finer clock.
  "cross-origin-opener-policy": "same-origin",
  "cross-origin-embedder-policy": "require-corp",
  // dotLottie would fall back on a download.
  "content-security-policy": "connect-src 'self'",
};

/**
 * Serves `madeFolder` under `/made/`, and `packageFolder` under `/`.
 * @param {string} packageFolder
 * @param {string} madeFolder
 */
export async function serve(packageFolder, madeFolder) {
  const server = createServer(async (request, response) => {
    const { pathname } = new URL(request.url ?? "/", "http://localhost");
    const isMade = pathname.startsWith("/made/");
    const path = isMade ? join(madeFolder, pathname.slice("/made/".length)) : join(packageFolder, pathname);
    try {
      const content = await readFile(path);
      const type = CONTENT_TYPES[extname(path)] ?? "application/octet-stream";
      response.writeHead(200, { ...HEADERS, "content-type": type }).end(content);
    } catch {
      response.writeHead(404).end();
    }
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const { port } = /** @type {import("node:net").AddressInfo} */ (server.address());
  return { origin: `http://127.0.0.1:${port}`, close: () => server.close() };
}
