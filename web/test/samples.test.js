// Every sample, and every look, as a page plays it and as the native program does.

import assert from "node:assert/strict";
import { readFileSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { PACKAGE, ROOT, assertNativeFrame, kinetype, open } from "./support/site.js";

const projectsIn = (folder) =>
  readdirSync(folder)
    .filter((name) => name.endsWith(".kinetype.json"))
    .map((name) => join(folder, name));

const PROJECTS = ["projects", "tests/formats/v1", "tests/formats/v2", "examples/game"]
  .flatMap((folder) => projectsIn(join(ROOT, folder)))
  .concat(projectsIn(join(PACKAGE, "demo")));

/** In the page. */
async function play({ file, scene, locale, times }) {
  const { Animator, Baked, Player, Project } = window.K;
  let player;
  if (file.endsWith(".ktb")) {
    player = new Player(await Baked.load(file));
  } else {
    player = await Animator.create(await Project.load(file), scene);
    player.setLocale(locale);
    await player.refresh();
  }
  const [width, height] = player.baked.canvasSize;
  const context = Object.assign(document.createElement("canvas"), { width, height }).getContext("2d");
  const frames = times.map((time) => {
    player.seek(time);
    player.draw(context);
    return { states: player.states(), picture: context.canvas.toDataURL() };
  });
  const cells = Array.from({ length: player.baked.glyphCount }, (_, glyph) => player.baked.cell(glyph));
  return { frames, cells, fingerprints: player.baked.fingerprints, duration: player.baked.duration };
}

/** Sines come from another library in the module, and may differ in their last bits. */
function assertNear(found, expected, place) {
  if (typeof expected === "number") assert.ok(Math.abs(found - expected) < 2e-3, `${place}: ${found}, not ${expected}`);
  else if (typeof expected !== "object") assert.equal(found, expected, place);
  else {
    assert.deepEqual(Object.keys(found), Object.keys(expected), place);
    for (const key of Object.keys(expected)) assertNear(found[key], expected[key], `${place}.${key}`);
  }
}

async function compare(page, path, scene, locale) {
  const flags = [path, ...(scene ? ["--scene", scene] : []), ...(locale ? ["--locale", locale] : [])];
  kinetype("bake", ...flags, "-o", "sample.ktb");
  const info = JSON.parse(kinetype("info", "sample.ktb", "--json"));
  const times = [0.6 * info.settle, info.settle].map((time) => Number(time.toFixed(3)));
  const lines = kinetype("sample", "sample.ktb", "--time", times).toString().trim().split("\n");
  const [baked, live] = [
    await page.evaluate(play, { file: "sample.ktb", times }),
    await page.evaluate(play, { file: "sample.ktp", scene, locale, times }),
  ];
  for (const { frames, cells, fingerprints, duration } of [baked, live]) {
    const place = `${flags.join(" ")} (if the engine has changed, run web/build-engine)`;
    assert.deepEqual(fingerprints, { text: info.text_fingerprint, blueprint: info.blueprint_fingerprint }, place);
    assertNear(duration, info.duration, place);
    assertNear(
      cells,
      info.layout.map(({ cell }) => cell),
      place,
    );
    frames.forEach(({ states }, index) => assertNear(states, JSON.parse(lines[index]).glyphs, place));
  }
  times.forEach((time, index) => {
    const pictures = new Set([baked.frames[index].picture, live.frames[index].picture]);
    for (const picture of pictures) assertNativeFrame(picture, "sample.ktb", "--time", time);
  });
}

for (const path of PROJECTS) {
  test(`${path.slice(ROOT.length + 1)} is the same baked, live and native`, async (t) => {
    kinetype("pack", path, "-o", "sample.ktp");
    const page = await open(t);
    for (const { name, translations } of JSON.parse(readFileSync(path, "utf8")).scenes) {
      for (const locale of [null, ...Object.keys(translations ?? {})]) await compare(page, path, name, locale);
    }
  });
}
