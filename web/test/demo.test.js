// The demo page, as a visitor uses it.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { PACKAGE, kinetype, made, visit } from "./support/site.js";

async function openDemo(t) {
  const page = await visit(t, "/demo/index.html");
  await page.evaluate(() => Promise.all([...document.querySelectorAll("kine-type")].map((element) => element.ready)));
  return page;
}

test("its pack is that of its project", () => {
  kinetype("pack", join(PACKAGE, "demo/demo.kinetype.json"), "-o", "demo.ktp");
  assert.ok(readFileSync(join(made, "demo.ktp")).equals(readFileSync(join(PACKAGE, "demo/demo.ktp"))));
});

test("the heading follows the input box", async (t) => {
  const page = await openDemo(t);
  await page.getByLabel("Change the heading").fill("<b>Hi</b> {you}");
  await page.getByRole("heading", { name: "<b>Hi</b> {you}" }).waitFor();
  assert.equal(await page.evaluate(() => window.heading.player.plainText), "<b>Hi</b> {you}");
});

test("one key takes the dialogue to its end, and its marker makes the score count", async (t) => {
  const page = await openDemo(t);
  const shown = () => page.evaluate(() => window.dialogue.player.displayText.replace(/<.*?>/g, ""));
  for (const ending of ["Well met, traveller.", "a long way.", "of the dragon!"]) {
    await page.waitForFunction(() => window.dialogue.player.isWaiting);
    assert.ok((await shown()).endsWith(ending), await shown());
    if (!ending.endsWith("!")) await page.keyboard.press("Space");
  }
  const position = await page.evaluate(() => {
    const { baked, plainText } = window.dialogue.player;
    const [x, y, width, height] = baked.cell(plainText.indexOf("tower"));
    return { x: x + width / 2, y: y + height / 2 };
  });
  await page.locator("#dialogue").click({ position });
  await page.getByText("You chose the tower.").waitFor();
  await page.keyboard.press("Space");
  await page.getByText("That was all.").waitFor();
  assert.equal(await page.evaluate(() => window.score.text), "1,700");
});

test("the score counts up to its new value", async (t) => {
  const page = await openDemo(t);
  const pictures = await page.evaluate(async () => {
    document.getElementById("add").click();
    await window.score.ready;
    await window.framesPass(1);
    const seen = new Set();
    while (window.score.player.state !== "complete") {
      seen.add(window.score.shadowRoot.querySelector("canvas").toDataURL());
      await window.framesPass(1);
    }
    return seen.size;
  });
  assert.ok(pictures > 2, `${pictures} pictures`);
  assert.equal(await page.evaluate(() => window.score.text), "1,450");
});

test("fifty elements play at once", async (t) => {
  const page = await openDemo(t);
  await page.waitForFunction(() => {
    const playing = [...document.querySelectorAll("#chips kine-type")].filter(({ player, shadowRoot }) => {
      const canvas = shadowRoot.querySelector("canvas");
      return (
        player.time > 0.5 && canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height).data.some(Boolean)
      );
    });
    return playing.length === 50;
  });
});
