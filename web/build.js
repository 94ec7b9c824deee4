// Builds `dist`: the script, and beside it the files that the script fetches.
//
// With `--keep` it also renews the two scripts in `assets/web`, which the editor and the HTML export hand out.

import { cpSync, rmSync } from "node:fs";
import { argv, chdir } from "node:process";
import { fileURLToPath, pathToFileURL } from "node:url";

import { build } from "esbuild";

const folder = fileURLToPath(new URL(".", import.meta.url));

/** The source and the form of each script. An exported page may be opened from disk, where it cannot import. */
export const SCRIPTS = /** @type {const} */ ({
  "kinetype.js": { entry: "src/index.ts", format: "esm" },
  "page.js": { entry: "src/exported-page.ts", format: "iife" },
});

/**
 * @param {keyof typeof SCRIPTS} name
 * @param {string} outfile
 */
export async function bundle(name, outfile) {
  const { entry, format } = SCRIPTS[name];
  await build({
    absWorkingDir: folder,
    entryPoints: [entry],
    outfile,
    format,
    bundle: true,
    minify: true,
    target: "es2022",
  });
}

async function buildPackage() {
  chdir(folder);
  rmSync("dist", { recursive: true, force: true });
  await bundle("kinetype.js", "dist/kinetype.js");
  for (const file of ["player.wasm", "baker.wasm", "full-baker.wasm", "tables.wasm", "dictionaries"]) {
    cpSync(`../assets/web/${file}`, `dist/${file}`, { recursive: true, filter: (path) => !path.endsWith(".rs") });
  }
  cpSync("../assets/fonts", "dist/fonts", { recursive: true });
  for (const licence of ["LICENSE-APACHE", "LICENSE-MIT"]) cpSync(`../${licence}`, `dist/${licence}`);
  if (argv.includes("--keep")) {
    await bundle("kinetype.js", "../assets/web/kinetype.js");
    await bundle("page.js", "../assets/web/page.js");
  }
}

if (import.meta.url === pathToFileURL(argv[1]).href) await buildPackage();
