// The classes, for a page that has a canvas or a loop of its own.

import assert from "node:assert/strict";
import { copyFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { ROOT, assertNativeFrame, kinetype, made, make, open } from "./support/site.js";

copyFileSync(join(ROOT, "examples/game/game.ktp"), join(made, "game.ktp"));
make("title", { canvas: { width: 300, height: 150 }, scenes: [{ text: "Title", effects: ["pop_in"] }] });

test("a view plays on a canvas that has no style, which keeps its size", async (t) => {
  const page = await open(t, "<canvas></canvas>", { deviceScaleFactor: 2 });
  const found = await page.evaluate(async () => {
    const { Baked, CanvasView, Player } = window.K;
    const { canvas, player } = new CanvasView(
      document.querySelector("canvas"),
      new Player(await Baked.load("title.ktb")),
    );
    player.play();
    await new Promise((done) => player.addEventListener("complete", done));
    await window.framesPass(3);
    return { sizes: [canvas.clientWidth, canvas.width, canvas.height], picture: canvas.toDataURL() };
  });
  assert.deepEqual(found.sizes, [300, 600, 300]);
  assertNativeFrame(found.picture, "title.ktb", "--time", 10);
});

test("a line from a table keeps the reader's place in another language, and numbers spawn", async (t) => {
  const page = await open(t);
  const found = await page.evaluate(async () => {
    const { Animator, Project } = window.K;
    const project = await Project.fromPack(await (await fetch("game.ktp")).arrayBuffer());
    const lines = await project.table(project.tableNames[0]);
    const dialogue = await Animator.create(project, "dialogue");
    dialogue.setText(lines.line("offer", "en"));
    dialogue.setArgument("coins", 1);
    await dialogue.start();
    dialogue.advance();
    const english = dialogue.plainText;
    dialogue.setLocale("de");
    dialogue.setText(lines.line("offer", "de"));
    for (let tick = 0; tick < 3; tick++) dialogue.tick(0);
    const number = await (await Animator.create(project, "hit")).spawn({ amount: 42 });
    project.free();
    return {
      english,
      german: dialogue.plainText,
      isWaiting: dialogue.isWaiting,
      number: [number.plainText, number.state],
      missing: lines.line("nothing"),
    };
  });
  assert.match(found.english, /1 coin\b/);
  assert.match(found.german, /1 Münze /);
  assert.deepEqual([found.isWaiting, found.number, found.missing], [true, ["42", "playing"], null]);
});

test("each setter reaches the bake or the clock", async (t) => {
  const page = await open(t);
  const found = await page.evaluate(async () => {
    const { Animator, Baked, Player, Project } = window.K;
    const animator = await Animator.create(await Project.load("title.ktp"));
    animator.setEffects(["shake", "slide_in"]);
    animator.setVariable("intensity", 2);
    animator.setSeed(7);
    await animator.refresh();
    const states = animator.baked.sample(0.25);
    const changes = {
      setEntryVariable: ["slide_in", "speed", 3],
      setRate: [2],
      setDuration: [9],
      setRevealSpeed: [3],
    };
    const durations = new Set([animator.baked.duration]);
    for (const [setter, values] of Object.entries(changes)) {
      animator[setter](...values);
      await animator.refresh();
      durations.add(animator.baked.duration);
    }
    animator.setSize(40, 20);
    animator.setProject(await Project.load("title.ktp"));
    await animator.refresh();

    const player = new Player(await Baked.load("title.ktb"));
    let restarts = 0;
    player.addEventListener("looprestarted", () => (restarts += 1));
    player.setPlayMode("loop");
    player.setLoops(3);
    player.setSpeed(100);
    player.setHitchGuard(false);
    player.play();
    player.setBaked(await Baked.load("title.ktb"));
    player.tick(1);
    const refusal = await (async () => player.setSpeed(-1))().catch(String);
    return {
      states,
      rest: [durations.size, animator.baked.canvasSize, animator.overflows(), restarts, player.state],
      refusal,
    };
  });
  const flags = ["--effect", "shake", "--effect", "slide_in", "--set", "intensity=2", "--seed", 7, "--time", 0.25];
  const { glyphs } = JSON.parse(kinetype("sample", "title.ktp", ...flags));
  const places = (states) => states.flatMap(({ translation }) => translation.map((part) => part.toFixed(3)));
  assert.deepEqual(places(found.states), places(glyphs));
  assert.deepEqual(found.rest, [5, [40, 20], true, 2, "complete"]);
  assert.match(found.refusal, /the speed is out of range/);
});

test("a table and subtitles in an old encoding read as they do natively", async (t) => {
  const cyrillic = (text) =>
    Uint8Array.from(text, (letter) => (letter < "А" ? letter.charCodeAt(0) : letter.charCodeAt(0) - 0x350));
  const line = "Привет, как у тебя дела сегодня?";
  writeFileSync(join(made, "old.csv"), cyrillic(`key,ru\nhi,"${line}"\n`));
  writeFileSync(join(made, "old.srt"), cyrillic(`1\n00:00:00,000 --> 00:00:02,000\n${line}\n`));
  make("old", { scenes: [{ items: [{ captions: "old.srt" }] }] }, "--table", "old.csv");
  const page = await open(t);
  const found = await page.evaluate(async () => {
    const project = await window.K.Project.load("old.ktp");
    const animator = await window.K.Animator.create(project);
    return [(await project.table("old.csv")).line("hi", "ru"), animator.baked.readableText];
  });
  assert.deepEqual(found, [line, line]);
});

test("a picture that the browser cannot read is left out, with a warning", async (t) => {
  writeFileSync(join(made, "bad.png"), "not a picture");
  make("bad", { images: { bad: "bad.png" }, scenes: [{ text: "A<img src=bad/>" }] });
  const page = await open(t);
  const warnings = await page.evaluate(async () => {
    return (await window.K.Animator.create(await window.K.Project.load("bad.ktp"))).warnings;
  });
  assert.match(warnings.join(), /bad\.png: this is not an image/);
});
