// Pictures and fonts that a page reads in its own way.

import assert from "node:assert/strict";
import { copyFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { ROOT, assertNativeFrame, fetched, made, make, open, pictureOfElement, server } from "./support/site.js";

const canvas = { width: 320, height: 120 };

/** Asserts that a pack's first scene is drawn as it is natively, with no warning. */
async function assertDrawnAlike(t, name) {
  const page = await open(t, `<kine-type id=e src=${name}.ktp></kine-type>`);
  assertNativeFrame(await pictureOfElement(page), `${name}.ktp`);
  assert.deepEqual(await page.evaluate(() => window.e.player.warnings), []);
}

test("the browser decodes a PNG with a colour profile, and an SVG with a gradient", async (t) => {
  copyFileSync(join(ROOT, "tests/faults/p3_green.png"), join(made, "green.png"));
  const gradient = `<linearGradient id="g"><stop stop-color="red"/><stop offset="1" stop-color="blue"/></linearGradient>`;
  const svg = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 40 20">${gradient}<circle cx="12" cy="10" r="9" fill="url(#g)"/></svg>`;
  writeFileSync(join(made, "ball.svg"), svg);
  const items = [
    { text: "<img src=green/><img src=ball/>", box: [0, 0, 160, 120], style: { size: 40, padding: 0 } },
    { image: "ball", box: [160, 0, 80, 120], sizing: "stretch" },
    { image: "ball", box: [240, 20, 80, 80], sizing: "cover" },
  ];
  make("pictures", { canvas, images: { green: "green.png", ball: "ball.svg" }, scenes: [{ items }] });
  await assertDrawnAlike(t, "pictures");
  assert.ok(fetched().includes("baker.wasm"));
});

for (const [font, text] of [
  ["composed_only.woff2", "é"],
  ["colr_text_colour.ttf", "A"],
]) {
  test(`${font} takes the full baker`, async (t) => {
    copyFileSync(join(ROOT, "tests/faults", font), join(made, font));
    make("font", { canvas, fonts: [font], style: { font, size: 80, color: "#c03" }, scenes: [{ text }] });
    await assertDrawnAlike(t, "font");
    assert.deepEqual(
      fetched().filter((name) => name.endsWith(".wasm")),
      ["full-baker.wasm"],
    );
  });
}

test("of the installed fonts in a pack, only those that the scene uses are fetched", async (t) => {
  const scenes = [{ text: "<font='DejaVu Serif'>Ab</> שלום" }, { name: "other", text: "<font=monospace>Ab</> ภาษา" }];
  make("installed", { canvas, style: { size: 50 }, scenes });
  await assertDrawnAlike(t, "installed");
  assert.equal(server.requests.filter(({ range }) => range).length, 2);
});
