// Changes that come while a file is on its way, or from inside a listener.

import assert from "node:assert/strict";
import { test } from "node:test";

import { make, open } from "./support/site.js";

make("race", { canvas: { width: 400, height: 100 }, scenes: [{ text: "abcdef", reveal: { cps: 100 } }] });

/** Holds back the requests for a file. Its promise gives the first one's route. */
async function holdBack(page, name) {
  const held = {};
  held.route = new Promise((resolve) => (held.resolve = resolve));
  await page.route(`**/${name}`, held.resolve, { times: 1 });
  return held;
}

/** A page with an animator, and a list of what that has sent. */
async function openWithAnimator(t) {
  const page = await open(t);
  await page.evaluate(async () => {
    window.animator = await window.K.Animator.create(await window.K.Project.load("race.ktp"));
    window.heard = [];
    for (const type of ["baked", "marker"]) window.animator.addEventListener(type, () => window.heard.push(type));
  });
  return page;
}

test("a font that comes late neither starts nor bakes a later line again", async (t) => {
  const page = await openWithAnimator(t);
  const font = await holdBack(page, "Inter-Bold.otf");
  await page.evaluate(async () => {
    const { animator } = window;
    animator.setText("<b>First</>");
    window.first = Promise.all([animator.refresh(), animator.start()]);
    animator.setText("<event name=once/>Second");
    await animator.start();
    animator.tick(0.05);
  });
  await (await font.route).continue();
  const heard = await page.evaluate(() => window.first.then(() => (window.animator.tick(0.05), window.heard)));
  assert.deepEqual(heard, ["baked", "marker"]);
});

test("a start after a failed bake takes up the new bake", async (t) => {
  const page = await openWithAnimator(t);
  await page.route("**/Inter-Bold.otf", (route) => route.abort(), { times: 1 });
  const heard = await page.evaluate(async () => {
    window.animator.setText("<b>Bold</>");
    await window.animator.refresh().catch(() => window.heard.push("failed"));
    await window.animator.start();
    return window.heard;
  });
  assert.deepEqual(heard, ["failed", "baked"]);
});

test("events keep their order when a listener skips, and end when it frees the player", async (t) => {
  const page = await openWithAnimator(t);
  const heard = await page.evaluate(async () => {
    const baked = await window.K.Baked.load("race.ktb");
    return ["skipToEnd", "free"].map((method) => {
      const player = new window.K.Player(baked);
      let letters = "";
      player.addEventListener("glyph", ({ detail }) => {
        letters += detail.text;
        if (detail.index === 0) player[method]();
      });
      player.play();
      player.tick(0.035);
      return letters;
    });
  });
  assert.deepEqual(heard, ["abcdef", "a"]);
});

test("ready does not wait for a file or a font that the element has let go", { timeout: 30_000 }, async (t) => {
  const page = await open(t, "<kine-type id=e></kine-type>");
  await holdBack(page, "never.ktb");
  const font = await holdBack(page, "Inter-Bold.otf");
  await page.evaluate(async () => {
    for (const [change, src] of [
      [{ src: "never.ktb" }, "race.ktp"],
      [{ markup: "<b>Bold</>" }, "race.ktb"],
    ]) {
      const { ready } = Object.assign(window.e, change);
      await window.framesPass(2);
      window.e.src = src;
      await ready;
    }
  });
  await (await font.route).abort();
  assert.deepEqual(await page.evaluate(() => window.framesPass(10).then(() => window.errors)), []);
});

test("an element whose first text could not be baked shows the next", async (t) => {
  const page = await open(t, "<kine-type id=e><b>Bold</b></kine-type>");
  await page.route("**/Inter-Bold.otf", (route) => route.abort());
  const found = await page.evaluate(async () => {
    window.e.src = "race.ktp";
    await window.e.ready.catch(() => {});
    window.e.text = "Plain";
    await window.e.ready;
    return [window.e.player.plainText, window.errors.length];
  });
  assert.deepEqual(found, ["Plain", 1]);
});

test("a sleeping view lets go of a player that is freed", async (t) => {
  const page = await openWithAnimator(t);
  const isKept = await page.evaluate(async () => {
    const view = new WeakRef(new window.K.CanvasView(document.createElement("canvas"), window.animator));
    window.animator.free();
    await window.framesPass(3);
    await window.gc({ type: "major", execution: "async" });
    return view.deref() !== undefined;
  });
  assert.equal(isKept, false);
});
