// What every test file has: a browser, a server for the package, a folder of its own, and the native program.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { after } from "node:test";
import { fileURLToPath } from "node:url";

import { PNG } from "pngjs";

import { launchChromium } from "./chromium.js";
import { serve } from "./server.js";

export const PACKAGE = fileURLToPath(new URL("../..", import.meta.url));
export const ROOT = join(PACKAGE, "..");
const PROGRAM = resolve(process.env.KINETYPE ?? join(ROOT, "target/debug/kinetype"));
/** Only a test that would otherwise hang waits this many milliseconds. */
const LONGEST_WAIT = 120_000;

export const made = mkdtempSync(join(tmpdir(), "kinetype-web-"));
export const server = await serve(PACKAGE, made);
export const browser = await launchChromium("--js-flags=--expose-gc");

after(async () => {
  await browser.close();
  server.close();
  rmSync(made, { recursive: true });
});

/** Runs the native program in the tests' folder. */
export function kinetype(...words) {
  return execFileSync(PROGRAM, words.map(String), { cwd: made, maxBuffer: 1 << 28, stdio: "pipe" });
}

/** Writes a project, and from it a pack and a baked file of the same name. */
export function make(name, project, ...packFlags) {
  writeFileSync(join(made, `${name}.json`), JSON.stringify({ version: 2, ...project }));
  kinetype("pack", `${name}.json`, "-o", `${name}.ktp`, ...packFlags);
  kinetype("bake", `${name}.json`, "-o", `${name}.ktb`);
}

/** Runs before a page's own scripts: counts its animation frames, and notes each engine's memory. */
function instrument() {
  window.frameCount = 0;
  window.memories = [];
  const request = window.requestAnimationFrame;
  window.requestAnimationFrame = (step) => request((now) => ((window.frameCount += 1), step(now)));
  window.framesPass = async (count) => {
    for (let frame = 0; frame < count; frame++) await new Promise((done) => request(done));
  };
  const { instantiate } = WebAssembly;
  WebAssembly.instantiate = async (bytes) => {
    const result = await instantiate(bytes);
    window.memories.push(result.instance.exports.memory);
    return result;
  };
}

/** Opens a page for one test, which fails if the page throws. */
export async function visit(test, url, options = {}) {
  const page = await browser.newPage({ viewport: { width: 1100, height: 900 }, ...options });
  page.setDefaultTimeout(LONGEST_WAIT);
  const thrown = [];
  page.on("pageerror", (error) => thrown.push(error.stack));
  test.after(async () => {
    await page.close();
    assert.deepEqual(thrown, []);
  });
  await page.addInitScript(instrument);
  server.requests.length = 0;
  await page.goto(new URL(url, server.origin).href);
  return page;
}

/** The same for a page with this body, where `K` is the package and `errors` lists the elements' error events. */
export async function open(test, body = "", options = {}) {
  const note = `errors = []; addEventListener("error", (event) => errors.push(event.message), true)`;
  const script = `import * as K from "/dist/kinetype.js"; window.K = K`;
  const head = `<!doctype html><link rel=icon href=data:,><script>${note}</script><script type=module>${script}</script>`;
  writeFileSync(join(made, "page.html"), `${head}<body style="margin: 0">${body}`);
  return visit(test, "/made/page.html", options);
}

export const fetched = () => server.requests.map(({ path }) => path.split("/").at(-1));

/** The picture in the element `e`, once its canvas has been fitted to it and has had time to be painted. */
export function pictureOfElement(page) {
  return page.evaluate(async () => {
    await window.e.ready;
    const canvas = window.e.shadowRoot.querySelector("canvas");
    while (canvas.width === 0) await window.framesPass(1);
    await window.framesPass(3);
    return canvas.toDataURL();
  });
}

/** Waits until the page has asked for no animation frame in ten. */
export function untilAsleep(page) {
  return page.evaluate(async (longest) => {
    const end = performance.now() + longest;
    for (let before = -1; before !== window.frameCount; await window.framesPass(10)) {
      if (performance.now() > end) throw new Error("the page never sleeps");
      before = window.frameCount;
    }
  }, LONGEST_WAIT);
}

/**
 * Asserts that a PNG data URL shows the frame that the native program draws with these flags. Two rasterisers differ
 * along edges, so a few of the pixels that have ink may be far off.
 */
export function assertNativeFrame(dataUrl, ...flags) {
  const shownFile = Buffer.from(dataUrl.split(",")[1], "base64");
  const shown = PNG.sync.read(shownFile);
  kinetype("render", ...flags, "--size", `${shown.width}x${shown.height}`, "-o", "native.png");
  const native = PNG.sync.read(readFileSync(join(made, "native.png"))).data;
  const premultiplied = (data, at, channel) => (channel === 3 ? 1 : data[at + channel] / 255) * data[at + 3];
  const distance = (data, at, other, otherAt) =>
    Math.max(
      ...[0, 1, 2, 3].map((part) => Math.abs(premultiplied(data, at, part) - premultiplied(other, otherAt, part))),
    );
  let inked = 0;
  let wrong = 0;
  for (let at = 0; at < native.length; at += 4) {
    if (native.readUInt32LE(at) !== native.readUInt32LE(0)) inked += 1;
    if (native.readUInt32LE(at) !== shown.data.readUInt32LE(at) && distance(shown.data, at, native, at) > 48)
      wrong += 1;
  }
  assert.ok(inked > 0, `${flags.join(" ")} draws nothing`);
  if (wrong <= 0.02 * inked) return;
  const kept = mkdtempSync(join(tmpdir(), "kinetype-diff-"));
  writeFileSync(join(kept, "web.png"), shownFile);
  writeFileSync(join(kept, "native.png"), readFileSync(join(made, "native.png")));
  assert.fail(`${flags.join(" ")}: ${wrong} of ${inked} pixels differ; see ${kept}`);
}
