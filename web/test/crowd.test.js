// A page of many small glyphs, which the player fills itself.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { PNG } from "pngjs";

import { kinetype, made, make, open } from "./support/site.js";

const LINE =
  "The <color=#f804>quick</> brown <rainbow>fox</> jumps <size=200%>over</> the lazy dog, and far past the edge.";

for (const background of ["#203040", "none", "#20304080"]) {
  test(`on ${background} it is the native frame, also where glyphs overlap or cross the edges`, async (t) => {
    const style = { size: 17, wrap: false, padding: 0, letter_spacing: -2 };
    const scenes = [{ text: Array(8).fill(LINE).join("\n"), effects: ["swing"] }];
    make("crowd", { canvas: { width: 400, height: 260, background }, style, scenes });
    kinetype("render", "crowd.ktb", "--time", 1, "-o", "crowd.png");
    const page = await open(t);
    const { shown, fillCount } = await page.evaluate(async () => {
      const player = new window.K.Player(await window.K.Baked.load("crowd.ktb"));
      const context = Object.assign(document.createElement("canvas"), { width: 400, height: 260 }).getContext("2d");
      let fills = 0;
      context.fill = () => (fills += 1);
      for (const time of [0.5, 1]) {
        player.seek(time);
        player.draw(context);
      }
      return { shown: [...context.getImageData(0, 0, 400, 260).data], fillCount: fills };
    });
    assert.equal(fillCount, 0);
    const native = PNG.sync.read(readFileSync(join(made, "crowd.png"))).data;
    const premultiplied = (data, at) => (at % 4 === 3 ? data[at] : (data[at] * data[at | 3]) / 255);
    const gaps = shown.map((_, at) => Math.abs(premultiplied(shown, at) - premultiplied(native, at)));
    const widest = gaps.reduce((most, gap) => Math.max(most, gap));
    assert.ok(widest < 32, `a channel is ${widest} off`);
  });
}
