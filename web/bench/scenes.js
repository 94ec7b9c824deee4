// The scenes that are timed. They use only looks that every Lottie player draws, and all their glyphs always move.

import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";

const FPS = 60;
const SECONDS = 4;
/** The frame that is compared with the native one. */
const CHECKED_TIME = 2.5;

const SENTENCE = "The quick brown fox jumps over the lazy dog, while five boxing wizards watch. ";

/**
 * Running text with this many glyphs that have ink.
 * @param {number} glyphCount
 */
function prose(glyphCount) {
  let text = "";
  for (let index = 0; text.replaceAll(" ", "").length < glyphCount; index++) text += SENTENCE[index % SENTENCE.length];
  return text;
}

const OUTLINED = { weight: 700, color: "#ffd166", outline: { width: "0.04em", color: "#7a1f3d" } };
const SHADOW = { offset: [5, 7], color: "#000000" };
const WIDE = { width: 1280, height: 720, background: "#24304f" };

const TITLE = { canvas: WIDE, style: { ...OUTLINED, size: 140, shadow: SHADOW }, text: "Level complete!", copies: 1 };
const PAGE = { canvas: WIDE, style: { size: 36, color: "#f0f0f0" }, text: prose(500), copies: 1 };
const LABEL = { canvas: { width: 200, height: 60 }, style: { ...OUTLINED, size: 32 }, text: "New item", copies: 50 };

/** Glyphs that only move are drawn in another way than those that turn or grow, so both kinds are here. */
const SCENES = [
  { name: "title, waving", effect: "wave", ...TITLE },
  { name: "title, turning", effect: "swing", ...TITLE },
  { name: "500 glyphs, waving", effect: "wave", ...PAGE },
  { name: "500 glyphs, turning", effect: "swing", ...PAGE },
  { name: "50 labels, waving", effect: "wave", ...LABEL },
];

/**
 * Writes each scene as a baked file, as a Lottie file and as one native frame.
 * @param {string} program The `kinetype` command.
 * @param {string} folder
 * @returns {import("./page/contenders.js").Scene[]}
 */
export function writeScenes(program, folder) {
  return SCENES.map(({ name, effect, canvas, style, text, copies }, index) => {
    const stem = `scene-${index}`;
    const project = `${stem}.kinetype.json`;
    const effects = [{ blueprint: effect, overrides: { gap: 0.002 + 1 / text.length } }];
    const content = { version: 2, canvas: { ...canvas, fps: FPS }, style, scenes: [{ text, effects }] };
    writeFileSync(join(folder, project), JSON.stringify(content));

    const run = (/** @type {string[]} */ ...words) => execFileSync(program, words, { cwd: folder, stdio: "pipe" });
    run("bake", project, "-o", `${stem}.ktb`);
    run("render", project, "--format", "lottie", "--duration", `${SECONDS}`, "-o", `${stem}.json`);
    run("render", project, "--time", `${CHECKED_TIME}`, "-o", `${stem}.png`);
    const { width, height } = canvas;
    return { name, url: `/made/${stem}`, width, height, copies, fps: FPS, seconds: SECONDS, checkedTime: CHECKED_TIME };
  });
}
