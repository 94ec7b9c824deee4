// What a page fetches and when, and what it does about files that are missing or damaged.

import assert from "node:assert/strict";
import { copyFileSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import {
  ROOT,
  assertNativeFrame,
  fetched,
  kinetype,
  made,
  make,
  open,
  pictureOfElement,
  server,
} from "./support/site.js";

const FONTS = ["SampleDevanagari.ttf", "SampleJapanese.otf", "SampleThai.ttf"];
for (const font of FONTS) copyFileSync(join(ROOT, "projects/fonts", font), join(made, font));
make("fonts", { fonts: FONTS, canvas: { width: 300, height: 150 }, scenes: [{ text: "Hi", effects: ["word_rise"] }] });

const pack = readFileSync(join(made, "fonts.ktp"));
const indexEnd = 20 + pack.readUInt32LE(12);
const { files } = JSON.parse(pack.subarray(20, indexEnd));
const startOf = (name) => indexEnd + files.find((file) => file.name === name).offset;

/** The package's files, and the pack's fonts, that have been fetched since the last call. */
function newlyFetched() {
  const nameOf = ({ path, range }) =>
    range ? FONTS.find((font) => range.startsWith(`bytes=${startOf(font)}-`)) : path.split("/").at(-1);
  return server.requests.splice(0).map(nameOf).sort();
}

async function showText(page, text) {
  await page.evaluate(async (given) => {
    window.e.text = given;
    await window.e.ready;
    window.e.player.seek(0.3);
  }, text);
  return pictureOfElement(page);
}

test("a baked file loads only the player, and elements share it", async (t) => {
  const page = await open(t, "<kine-type src=fonts.ktb></kine-type>".repeat(3));
  await page.evaluate(() => Promise.all([...document.querySelectorAll("kine-type")].map((element) => element.ready)));
  assert.deepEqual(fetched().sort(), ["fonts.ktb", "kinetype.js", "page.html", "player.wasm"]);
});

for (const query of ["", "?whole"]) {
  test(`fonts and dictionaries come when a text needs them, from fonts.ktp${query}`, async (t) => {
    const page = await open(t, `<kine-type id=e src="fonts.ktp${query}"></kine-type>`);
    await showText(page, "Hello");
    assert.deepEqual(newlyFetched(), ["Inter-Regular.otf", "baker.wasm", "fonts.ktp", "kinetype.js", "page.html"]);
    const texts = [
      ["สวัสดีชาวโลกสวัสดีชาวโลก", ["SampleThai.ttf", "thai-lines.bin", "thai-words.bin"]],
      ["こんにちは", ["SampleJapanese.otf", "han-words.bin"]],
      ["こんにちは สวัสดี", []],
    ];
    for (const [text, expected] of texts) {
      const picture = await showText(page, text);
      assert.deepEqual(newlyFetched(), expected, text);
      assertNativeFrame(picture, "fonts.ktp", "--text", text, "--time", 0.3);
    }
  });
}

test("each dictionary finds the words that the native program does", async (t) => {
  const page = await open(t);
  const text = "ພາສາລາວແມ່ນພາສາ ភាសាខ្មែរគឺជាភាសា မြန်မာစာမြန်မာစကား ภาษาไทยง่ายนิดเดียว 我们都喜欢动画";
  const parsed = await page.evaluate(async (given) => (await window.K.Project.load("fonts.ktp")).parse(given), text);
  assert.deepEqual(parsed, JSON.parse(kinetype("parse", "--text", text)));
  assert.ok(parsed.glyphs.at(-1).word > 10);
});

test("a missing or damaged file sends one error that names it, and leaves the text readable", async (t) => {
  const baked = readFileSync(join(made, "fonts.ktb"));
  const flipped = (bytes, at) => Buffer.from(bytes).fill(bytes[at] ^ 0xff, at, at + 1);
  const faults = [
    ["missing.ktb", null, /the server answers 404/],
    ["empty.ktb", "", /not a baked file/],
    ["page.ktp", "<!doctype html>", /not a baked file/],
    ["short.ktb", baked.subarray(0, 100), /cut short|checksum/],
    ["flipped.ktb", flipped(baked, 60), /checksum/],
    ["short.ktp", pack.subarray(0, indexEnd + 5), /cut short/],
    ["index.ktp", flipped(pack, 30), /index does not match/],
    ["font.ktp", flipped(pack, startOf("SampleThai.ttf") + 99), /a font of this pack/],
    ["no-font.ktp", pack.subarray(0, startOf("SampleThai.ttf") + 99), /cut short/],
  ];
  for (const [name, content] of faults) if (content !== null) writeFileSync(join(made, name), content);
  const tags = faults.map(([name]) => `<p><kine-type src=${name}>Hello <wave>สวัสดี</wave></kine-type>`);
  const page = await open(t, `${tags.join("")}<p><kine-type src=fonts.ktp scene=nowhere>Hello สวัสดี</kine-type>`);
  await page.waitForFunction((count) => window.errors.length >= count, faults.length + 1);
  await page.evaluate(() => window.framesPass(5));
  const errors = await page.evaluate(() => window.errors);
  assert.equal(errors.length, faults.length + 1);
  for (const [name, , pattern] of [...faults, ["fonts.ktp", null, /no scene is named "nowhere"/]]) {
    assert.match(errors.find((message) => message.includes(`/${name}: `)) ?? "none", pattern, name);
  }
  for (const element of await page.locator("kine-type").all()) {
    assert.equal(await element.innerText(), "Hello สวัสดี");
    assert.ok((await element.boundingBox()).width > 40);
  }
});

test("after a font has failed to come, the last text plays on and the next change tries again", async (t) => {
  const page = await open(t, "<kine-type id=e src=fonts.ktp>Hello</kine-type>");
  await showText(page, "Hello");
  await page.route("**/Inter-Bold.otf", (route) => route.abort(), { times: 1 });
  const change = (markup) =>
    page.evaluate(async (given) => {
      const element = document.querySelector("kine-type");
      element.markup = given;
      await element.ready.catch(() => {});
      return [element.player.plainText, window.errors.length];
    }, markup);
  assert.deepEqual(await change("<b>One</>"), ["Hello", 1]);
  assert.deepEqual(await change("<b>Two</>"), ["Two", 1]);
});

test("an engine that is missing sends an error, and is fetched again for the next element", async (t) => {
  const page = await open(t);
  await page.route("**/player.wasm", (route) => route.fulfill({ body: "<!doctype html>" }));
  const add = () =>
    page.evaluate(() => {
      const element = Object.assign(document.createElement("kine-type"), { src: "fonts.ktb" });
      document.body.append(element);
      return element.ready.then(() => "ready", String);
    });
  assert.match(await add(), /player\.wasm: this cannot be run/);
  await page.unroute("**/player.wasm");
  assert.equal(await add(), "ready");
});

test("a pack's fonts come from a server that keeps it compressed, and from a blob that has been revoked", async (t) => {
  const page = await open(t, "<kine-type id=e src=fonts.ktp?gzip></kine-type>");
  const textOnceSet = (text) =>
    page.evaluate(
      (given) => Object.assign(window.e, { text: given }).ready.then(() => window.e.player.plainText),
      text,
    );
  assert.equal(await textOnceSet("こんにちは"), "こんにちは");
  await page.evaluate(async () => {
    const src = URL.createObjectURL(await (await fetch("fonts.ktp")).blob());
    await Object.assign(window.e, { text: "Hello", src }).ready;
    URL.revokeObjectURL(src);
  });
  await textOnceSet("नमस्ते");
  assertNativeFrame(await showText(page, "こんにちは"), "fonts.ktp", "--text", "こんにちは", "--time", 0.3);
});
