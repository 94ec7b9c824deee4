// HTML exports, pasted into another page.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { assertNativeFrame, kinetype, made, make, open, untilAsleep, visit } from "./support/site.js";

function exported(name, text) {
  const canvas = { width: 240, height: 80, background: "#203040" };
  make(name, { canvas, style: { size: 40 }, scenes: [{ text, effects: ["slide_in", "fade_out"], hold: 0.2 }] });
  kinetype("render", `${name}.ktb`, "-o", `${name}.html`);
  return readFileSync(join(made, `${name}.html`), "utf8");
}

const [first, second] = [exported("first", "First"), exported("second", "One<page/>Two")];

test("two exports leave the page and its canvas alone, and each draws its own scene", async (t) => {
  const own = `<canvas id=own width=20 height=20></canvas><script>own.getContext("2d").fillRect(0, 0, 20, 20); before = own.toDataURL()</script>`;
  const page = await open(t, `${own}${first}<p>Between</p>${second}<div style="height: 3000px"></div>`);
  const found = await page.evaluate(async () => {
    await window.framesPass(5);
    const pictures = [...document.querySelectorAll(".kinetype-export canvas")].map((canvas) => {
      canvas.kinetype.seek(0.5);
      return canvas.toDataURL();
    });
    const { overflow, backgroundColor } = getComputedStyle(document.body);
    return { pictures, rest: [window.own.toDataURL() === window.before, overflow, backgroundColor] };
  });
  assert.deepEqual(found.rest, [true, "visible", "rgba(0, 0, 0, 0)"]);
  assertNativeFrame(found.pictures[0], "first.ktb", "--time", 0.5);
  assertNativeFrame(found.pictures[1], "second.ktb", "--time", 0.5);
  await page.evaluate(() => scrollTo(0, 2000));
  await untilAsleep(page);
});

test("an export alone fills the window, and with reduced motion goes through all its pages", async (t) => {
  const page = await visit(t, "/made/second.html", { reducedMotion: "reduce" });
  assert.equal((await page.locator("canvas").boundingBox()).width, 1100);
  await page.waitForFunction(() => window.kinetype.time > 0.75 * window.kinetype.duration);
});
