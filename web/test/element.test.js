// `<kine-type>` in a page.

import assert from "node:assert/strict";
import { test } from "node:test";

import { assertNativeFrame, make, open, pictureOfElement, untilAsleep } from "./support/site.js";

const canvas = { width: 400, height: 100 };
const style = { size: 30, color: "#204080" };
make("plain", {
  canvas,
  style,
  dialect: "bbcode",
  scenes: [
    {
      name: "own",
      text: "Own {name}",
      arguments: { name: "text" },
      translations: { de: "Eigener {name}" },
      effects: ["fade_in"],
    },
    { name: "waving", text: "Waves", effects: ["wave"] },
    { name: "gone", text: "Waves", effects: ["wave", "fade_out"], hold: 0.1 },
    {
      name: "pages",
      text: "One<page/>Two<page/>Th<wait/>ree",
      reveal: { cps: 60, wait: 0.4 },
      effects: ["slide_in", "slide_out"],
      hold: 0.1,
    },
    { name: "talk", text: "A<event name=boom size=big/><wait/> B", reveal: { cps: 50 }, play: { wait: true } },
  ],
});

const readableText = (page) => page.evaluate(() => window.e.ready.then(() => window.e.shadowRoot.textContent));

test("its elements are tags, with white space as HTML has it", async (t) => {
  const inside = `
    Hello <wave intensity="2">you <strong>two</strong></wave>,<br>
    <color value="#f00">red</color> <span class="x">and</span><pause=0.5/> so on
  `;
  const page = await open(t, `<kine-type id=e src=plain.ktp>${inside}</kine-type>`);
  const markup = 'Hello <wave intensity="2">you <b>two</></>,<br/><color value="#f00">red</> and<pause=0.5/> so on';
  assert.equal(await readableText(page), "Hello you two,\nred and so on");
  assert.deepEqual(await page.evaluate(() => [window.e.markup, window.e.player.warnings]), [markup, []]);
  const time = await page.evaluate(() => window.e.player.time);
  assertNativeFrame(await pictureOfElement(page), "plain.ktp", "--text", markup, "--time", time);
  assert.equal(await page.locator("body").ariaSnapshot(), "- text: Hello you two, red and so on");
});

test("what a visitor has typed stays text, however it gets there", async (t) => {
  const page = await open(t, "<kine-type id=e src=plain.ktp>x</kine-type>");
  const typed = `<wave>a</> <img src=x onerror=alert(1)> {name} }} &amp; [b]c[/b] \\[ "`;
  const ways = {
    text: (text) => (window.e.text = text),
    textContent: (text) => (window.e.textContent = text),
    insideTag: (text) => window.e.replaceChildren(Object.assign(document.createElement("b"), { textContent: text })),
    argument: (text) => ((window.e.markup = "{name}"), (window.e.dataset.name = text)),
  };
  for (const [name, way] of Object.entries(ways)) {
    await page.evaluate(() => ((window.e.text = "other"), window.e.ready));
    await page.evaluate(way, typed);
    assert.equal(await readableText(page), typed, name);
  }
  await page.evaluate(() => (window.e.textContent = ""));
  assert.equal(await readableText(page), "");
});

test("an empty one has the scene's own text, in its locale and with its arguments", async (t) => {
  const page = await open(t, "<kine-type id=e src=plain.ktp data-name=words> </kine-type>");
  assert.equal(await readableText(page), "Own words");
  await page.evaluate(() => (window.e.locale = "de"));
  assert.equal(await readableText(page), "Eigener words");
  await page.evaluate(() => (window.e.scene = "waving"));
  assert.equal(await readableText(page), "Waves");
  await page.evaluate(() => (window.e.src = "plain.ktb"));
  assert.equal(await readableText(page), "Own text");
});

test("it takes its size as an image does, and is sharp at any pixel ratio", async (t) => {
  const page = await open(t, "<kine-type id=e src=plain.ktb></kine-type>", { deviceScaleFactor: 2.5 });
  const sizes = {
    "": [400, 100],
    "width: 200px": [200, 50],
    "height: 200px": [800, 200],
    "width: 80px; height: 80px": [80, 80],
  };
  for (const [css, size] of Object.entries(sizes)) {
    await page.evaluate((text) => (window.e.style.cssText = text), css);
    const shown = await pictureOfElement(page);
    const found = await page.evaluate(() => {
      const { width, height } = window.e.shadowRoot.querySelector("canvas");
      return [window.e.clientWidth, window.e.clientHeight, width / 2.5, height / 2.5];
    });
    assert.deepEqual(found, [...size, ...size], css);
    assertNativeFrame(shown, "plain.ktb", "--time", 10);
  }
});

test("it does not widen a narrow grid", async (t) => {
  const grid = `<div style="display: grid; width: 100px"><div><kine-type id=e src=plain.ktb></kine-type></div></div>`;
  const page = await open(t, grid);
  await readableText(page);
  assert.deepEqual(await page.evaluate(() => [window.e.clientWidth, window.e.clientHeight]), [100, 25]);
});

test("with reflow its text wraps to its size", async (t) => {
  const page = await open(
    t,
    `<kine-type id=e src=plain.ktp reflow style="height: 200px; width: 600px">one two three four</kine-type>`,
  );
  const layout = () =>
    page.evaluate(async () => {
      await window.e.ready;
      const { baked } = window.e.player;
      return [baked.canvasSize, baked.cell(17)[1] > baked.cell(0)[1]];
    });
  assert.deepEqual(await layout(), [[600, 200], false]);
  await page.evaluate(() => ((window.e.style.width = "180px"), window.framesPass(3)));
  assert.deepEqual(await layout(), [[180, 200], true]);
});

test("its events are DOM events, and it sleeps at a wait", async (t) => {
  const types = ["glyph", "marker", "waiting", "prompt", "complete"];
  const note = `heard = []; for (const type of ${JSON.stringify(types)}) addEventListener(type, ({ detail }) => heard.push([type, detail.text ?? detail.attributes]))`;
  const page = await open(t, `<script>${note}</script><kine-type id=e src=plain.ktp scene=talk autoplay></kine-type>`);
  const heardUntil = async (type) => {
    await page.waitForFunction((last) => window.heard.at(-1)?.[0] === last, type);
    await untilAsleep(page);
    return page.evaluate(() => window.heard.splice(0).map((event) => event.filter(Boolean)));
  };
  assert.deepEqual(await heardUntil("waiting"), [["glyph", "A"], ["marker", { size: "big" }], ["waiting"]]);
  await page.evaluate(() => window.e.player.advance());
  assert.deepEqual(await heardUntil("prompt"), [["glyph", " "], ["glyph", "B"], ["prompt"]]);
  await page.evaluate(() => window.e.player.advance());
  assert.deepEqual(await heardUntil("complete"), [["complete"]]);
});

test("waits and pages last as in an export, unless it is told to wait", async (t) => {
  const tags = ["id=e", "id=held wait"].map(
    (own) => `<kine-type ${own} src=plain.ktp scene=pages autoplay></kine-type>`,
  );
  const note = `addEventListener("complete", ({ detail }) => (ended = detail.time))`;
  const page = await open(t, `<script>${note}</script>${tags.join("")}`);
  await page.waitForFunction(() => window.ended);
  await untilAsleep(page);
  const [ended, duration, heldPage] = await page.evaluate(() => [
    window.ended,
    window.e.player.baked.duration,
    window.held.player.page,
  ]);
  assert.ok(Math.abs(ended - duration) < 1e-3, `${ended}, not ${duration}`);
  assert.equal(heldPage, 0);
});

test("it sleeps while it is off screen, and once it is still or gone", async (t) => {
  const page = await open(
    t,
    `<div style="height: 3000px"></div><kine-type id=e src=plain.ktp scene=waving autoplay></kine-type>`,
  );
  await readableText(page);
  await untilAsleep(page);
  assert.equal(await page.evaluate(() => window.e.player.time), 0);
  await page.evaluate(() => window.e.scrollIntoView());
  await page.waitForFunction(() => window.e.player.time > window.e.player.baked.duration + 0.5);
  await page.evaluate(() => scrollTo(0, 0));
  await untilAsleep(page);

  await page.evaluate(() => document.querySelector("div").remove());
  for (const scene of ["own", "gone"]) {
    await page.evaluate((name) => (window.e.scene = name), scene);
    await page.waitForFunction(() => window.e.player?.state === "complete", null, { polling: 50 });
    await untilAsleep(page);
  }
});

test("with reduced motion every page is shown, and nothing moves", async (t) => {
  const page = await open(t, "<kine-type id=e src=plain.ktp scene=pages autoplay></kine-type>", {
    reducedMotion: "reduce",
  });
  const seen = await page.evaluate(async () => {
    await window.e.ready;
    const shown = new Set();
    let moved = 0;
    while (window.e.player.state !== "complete") {
      const states = window.e.player.states();
      shown.add(states.map(({ opacity, text }) => (opacity === 1 ? text : "")).join(""));
      moved += states.filter(({ translation }) => translation.some(Boolean)).length;
      await window.framesPass(1);
    }
    return { pages: ["One", "Two", "Three"].filter((text) => shown.has(text)), moved };
  });
  assert.deepEqual(seen, { pages: ["One", "Two", "Three"], moved: 0 });
});

test("it plays on when it is moved, and frees its player when it is removed", async (t) => {
  const page = await open(t, "<kine-type id=e src=plain.ktp scene=waving autoplay></kine-type><p></p>");
  const found = await page.evaluate(async () => {
    const element = window.e;
    await element.ready;
    const { player } = element;
    document.querySelector("p").append(element);
    await window.framesPass(2);
    const isKept = element.player === player;
    element.remove();
    await window.framesPass(2);
    const afterwards = [element.player, await (async () => player.time)().catch(String)];
    document.body.append(element);
    await element.ready;
    return [isKept, ...afterwards, element.player.plainText];
  });
  assert.deepEqual(found, [true, null, "Error: this has been freed; make or load it again", "Waves"]);
});

for (const file of ["plain.ktb", "plain.ktp"]) {
  test(`adding and removing 1,000 elements of ${file} leaves memory level`, async (t) => {
    const page = await open(t);
    const session = await page.context().newCDPSession(page);
    const round = async () => {
      await page.evaluate(async (src) => {
        document.body.innerHTML = Array.from(
          { length: 1000 },
          (_, index) => `<kine-type src=${src} autoplay style="width: 80px">No. ${index}</kine-type>`,
        ).join("");
        await Promise.all([...document.body.children].map((element) => element.ready));
        // Drawing takes memory too, so every round must get as far.
        while (document.body.firstElementChild.player.time < 0.2) await window.framesPass(1);
        document.body.replaceChildren();
        await window.framesPass(3);
      }, file);
      // The engine's memory is read first, since it must not wait for a collection.
      const engine = await page.evaluate(() => window.memories[0].buffer.byteLength);
      for (let pass = 0; pass < 3; pass++) await session.send("HeapProfiler.collectGarbage");
      const { usedSize } = await session.send("Runtime.getHeapUsage");
      return { engine, heap: usedSize, ...(await session.send("Memory.getDOMCounters")) };
    };
    await round();
    const before = await round();
    await round();
    const now = await round();
    t.diagnostic(JSON.stringify({ before, now }));
    assert.ok(now.engine <= 1.02 * before.engine, "the engine's memory grows");
    // That is 100 bytes for each element of the two rounds.
    assert.ok(now.heap < before.heap + 200_000, "the heap grows");
    assert.ok(now.nodes < 100 && now.jsEventListeners <= before.jsEventListeners, "elements are kept");
  });
}

test("its canvas fills its content box, whatever the page's CSS", async (t) => {
  const page = await open(t, "<div id=outer><kine-type id=e src=plain.ktp reflow></kine-type></div>");
  const cases = [
    ["padding: 20px; border: 5px solid", "", [25, 25, 400, 100]],
    ["padding: 20px; box-sizing: border-box; width: 240px", "", [20, 20, 200, 50]],
    ["position: static", "", [0, 0, 400, 100]],
    ["display: flex", "width: 800px", [0, 0, 800, 200]],
    ["width: 400px; min-height: 300px", "", [0, 0, 400, 300]],
    ["width: 400px; max-height: 50px", "", [0, 0, 400, 50]],
    ["width: 400px", "display: flex; height: 300px", [0, 0, 400, 300]],
    ["", "writing-mode: vertical-lr", [0, 0, 400, 100]],
  ];
  for (const [own, outer, box] of cases) {
    const found = await page.evaluate(
      async (styles) => {
        [window.e.style.cssText, window.outer.style.cssText] = styles;
        await window.e.ready;
        const { x, y, width, height } = window.e.shadowRoot.querySelector("canvas").getBoundingClientRect();
        return [x, y, width, height, ...window.e.player.baked.canvasSize];
      },
      [own, outer],
    );
    assert.deepEqual(found, [...box, ...box.slice(2)], own + outer);
  }
});

test("its properties follow a change at once, and no markup means what stands inside", async (t) => {
  const page = await open(t, "<kine-type id=e src=plain.ktp markup=First>Inside</kine-type>");
  const texts = await page.evaluate(async () => {
    const element = window.e;
    await element.ready;
    const changes = [
      () => (element.markup = null),
      () => Object.assign(element, { text: "Given", markup: undefined }),
      () => (element.textContent = "Child"),
      () => ((element.markup = "{playerName}"), (element.dataset.playerName = "Ann")),
    ];
    return changes.map((change) => (change(), element.text));
  });
  assert.deepEqual(texts, ["Inside", "Given", "Child", "Ann"]);
});

test("one that has ended plays again when it is told to loop", async (t) => {
  const page = await open(t, "<kine-type id=e src=plain.ktp scene=gone autoplay></kine-type>");
  await page.waitForFunction(() => window.e.player?.state === "complete");
  await page.evaluate(() => (window.e.loop = true));
  assert.equal(await page.evaluate(() => window.e.player.state), "playing");
});
