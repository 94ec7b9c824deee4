// What a frame costs in Chromium: in our player, in our own rasteriser, and in Lottie's players of the same scene.
//
// Run `node bench/frames.js` after `npm run build`. `KINETYPE` names the program, and `CHROMIUM` the browser. With a
// folder as its argument, it leaves the scenes and each contender's picture there.

import { copyFileSync, existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";
import { launchChromium } from "../test/support/chromium.js";
import { serve } from "../test/support/server.js";
import { differenceOf } from "./pictures.js";
import { buildRasteriser } from "./rasteriser.js";
import { writeScenes } from "./scenes.js";

/** @typedef {import("./page/contenders.js").Scene} Scene */
/** @typedef {import("playwright-core").JSHandle<import("./page/stage.js").Stage>} StageHandle */
/** @typedef {{ contender: string, early: number, drawn: number, shown: number, difference: number }} Result */

const PACKAGE = fileURLToPath(new URL("..", import.meta.url));
const LOTTIE_PLAYERS = ["lottie canvas", "lottie SVG", "dotLottie"];
const HEADERS = {
  // An isolated page has a finer clock.
  "cross-origin-opener-policy": "same-origin",
  "cross-origin-embedder-policy": "require-corp",
  // dotLottie would fall back on a download.
  "content-security-policy": "connect-src 'self'",
};

/** Contenders take turns, so that a busy moment of the machine does not fall on one alone. */
const DRAWN_TURNS = 12;
const DRAWN_TURN_FRAMES = 15;
const SHOWN_TURNS = 2;
const SHOWN_TURN_FRAMES = 30;
/** In this many turns, a second of play, caches are still filling. */
const EARLY_TURNS = 4;
/** A picture that differs from the native one by more than this share of its ink is not of the same scene. */
const MOST_DIFFERENCE = 0.2;

/** @param {number[]} numbers */
function median(numbers) {
  return numbers.toSorted((a, b) => a - b)[numbers.length >> 1] ?? Infinity;
}

/**
 * The milliseconds of processor time that all of the browser's processes have used.
 * @param {import("playwright-core").CDPSession} session
 */
async function processorTime(session) {
  const { processInfo } = await session.send("SystemInfo.getProcessInfo");
  return processInfo.reduce((sum, { cpuTime }) => sum + 1000 * cpuTime, 0);
}

/**
 * @param {import("playwright-core").Browser} browser
 * @param {string} origin
 * @param {string} folder
 * @param {Scene} scene
 * @param {string[]} contenders
 * @returns {Promise<Result[]>}
 */
async function measure(browser, origin, folder, scene, contenders) {
  const session = await browser.newBrowserCDPSession();
  const page = await browser.newPage({ viewport: { width: 1280, height: 720 } });
  await page.goto(`${origin}/bench/page/index.html`);
  const stem = join(folder, basename(scene.url));

  const entrants = [];
  for (const contender of contenders) {
    const made = await page.evaluateHandle((given) => Reflect.get(window, "newStage")(...given), [scene, contender]);
    const handle = /** @type {StageHandle} */ (made);
    await handle.evaluate((stage) => stage.drawCheckedFrame());
    const picture = await page.screenshot({ clip: { x: 0, y: 0, width: scene.width, height: scene.height } });
    writeFileSync(`${stem} ${contender}.png`, picture);
    const difference = differenceOf(picture, readFileSync(`${stem}.png`));
    if (!(difference < MOST_DIFFERENCE)) throw new Error(`${contender} does not draw ${scene.name}`);
    entrants.push({ handle, result: { contender, early: Infinity, drawn: Infinity, shown: Infinity, difference } });
  }

  await page.evaluate(() => document.body.replaceChildren());
  for (let turn = 0; turn < DRAWN_TURNS; turn++) {
    for (const { handle, result } of entrants) {
      const times = await handle.evaluate((stage, frameCount) => stage.timeFrames(frameCount), DRAWN_TURN_FRAMES);
      result.drawn = Math.min(result.drawn, median(times));
      if (turn < EARLY_TURNS) result.early = result.drawn;
    }
  }

  // An SVG has no pixel to read, so only this counts all of its cost. It counts the compositing of the page too.
  for (let turn = 0; turn < SHOWN_TURNS; turn++) {
    for (const { handle, result } of entrants) {
      await handle.evaluate((stage) => stage.show());
      const before = await processorTime(session);
      await handle.evaluate((stage, frameCount) => stage.play(frameCount), SHOWN_TURN_FRAMES);
      const after = await processorTime(session);
      result.shown = Math.min(result.shown, (after - before) / SHOWN_TURN_FRAMES);
    }
  }
  await page.close();
  return entrants.map(({ result }) => result);
}

/**
 * @param {string} title
 * @param {Map<string, Result[]>} results By scene.
 * @param {(results: Result[]) => [string, string][]} cellsOf Each with the heading of its column.
 */
function printTable(title, results, cellsOf) {
  const rows = Array.from(results, ([scene, ofScene]) => ({ scene, cells: cellsOf(ofScene) }));
  const line = (/** @type {string} */ first, /** @type {string[]} */ others) =>
    first.padEnd(20) + others.map((text) => text.padStart(15)).join("");
  const headings = rows[0].cells.map(([heading]) => heading);
  console.log(`\n${title}\n${line("", headings)}`);
  for (const { scene, cells } of rows) {
    const texts = cells.map(([, text]) => text);
    console.log(line(scene, texts));
  }
}

/**
 * Each contender's time, and ours as a share of the fastest Lottie player's.
 * @param {Result[]} results Ours is the first.
 * @param {"early" | "drawn" | "shown"} kind
 * @returns {[string, string][]}
 */
function timeCells(results, kind) {
  const timed = results.filter((result) => result[kind] < Infinity);
  const peers = timed.filter((result) => LOTTIE_PLAYERS.includes(result.contender));
  const ratio = results[0][kind] / Math.min(...peers.map((result) => result[kind]));
  /** @type {[string, string][]} */
  const cells = timed.map((result) => [result.contender, result[kind].toFixed(2)]);
  return [...cells, ["to best Lottie", ratio.toFixed(2)]];
}

/** @param {Map<string, Result[]>} results */
function printResults(results) {
  printTable("Milliseconds to draw a frame and read a pixel of it", results, (row) => timeCells(row, "drawn"));
  printTable("The same in the first second of play", results, (row) => timeCells(row, "early"));
  printTable("Milliseconds of processor time, in all of the browser, for a frame on screen", results, (row) =>
    timeCells(row, "shown"),
  );
  printTable("Difference from the native frame, as a share of its ink", results, (row) =>
    row.map(({ contender, difference }) => [contender, `${(100 * difference).toFixed(1)}%`]),
  );
}

/** @param {string} folder Where the scenes and the pictures go. */
async function run(folder) {
  const program = resolve(process.env.KINETYPE ?? join(PACKAGE, "../target/release/kinetype"));
  if (!existsSync(program)) throw new Error(`There is no ${program}. Build it, or name one in KINETYPE.`);
  if (!existsSync(join(PACKAGE, "dist/kinetype.js"))) throw new Error("Run `npm run build` first.");
  const scenes = writeScenes(program, folder);

  const rasteriser = buildRasteriser(join(PACKAGE, ".."));
  if (rasteriser) {
    copyFileSync(rasteriser, join(folder, "rasteriser.wasm"));
    console.log(`simd128 is our own rasteriser: ${gzipSync(readFileSync(rasteriser)).length} bytes gzipped.`);
  } else {
    console.log("Our own rasteriser is left out, since Rust has no wasm32-unknown-unknown target here.");
  }
  const contenders = ["Kinetype", ...(rasteriser ? ["simd128"] : []), ...LOTTIE_PLAYERS];

  const browser = await launchChromium();
  const server = await serve(PACKAGE, folder, HEADERS);
  try {
    console.log(`Chromium ${browser.version()}`);
    const results = new Map();
    for (const scene of scenes)
      results.set(scene.name, await measure(browser, server.origin, folder, scene, contenders));
    printResults(results);
  } finally {
    await browser.close();
    server.close();
  }
}

const keptFolder = process.argv[2];
const workFolder = keptFolder ? resolve(keptFolder) : mkdtempSync(join(tmpdir(), "kinetype-frames-"));
mkdirSync(workFolder, { recursive: true });
try {
  await run(workFolder);
} finally {
  if (!keptFolder) rmSync(workFolder, { recursive: true });
}
