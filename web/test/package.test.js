// The package as `npm pack` gives it, and the copies of its scripts that the program hands out.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { gzipSync } from "node:zlib";

import { build, createServer } from "vite";

import { SCRIPTS, bundle } from "../build.js";
import { PACKAGE, ROOT, made, make, visit } from "./support/site.js";

const run = (cwd, program, ...words) => execFileSync(program, words, { cwd, encoding: "utf8", stdio: "pipe" });

const app = join(made, "app");
mkdirSync(join(app, "public"), { recursive: true });
make("app/public/title", { scenes: [{ text: "Baked" }] });
const [{ filename }] = JSON.parse(
  run(PACKAGE, "npm", "pack", "--json", "--ignore-scripts", "--pack-destination", made),
);
writeFileSync(join(app, "package.json"), '{ "private": true, "type": "module" }');
run(app, "npm", "install", "--offline", "--no-audit", join(made, filename));

const tags = (folder) =>
  `<kine-type src=${folder}title.ktb></kine-type><kine-type src=${folder}title.ktp><b>Live</b></kine-type>`;
writeFileSync(join(app, "index.html"), `<!doctype html><script type=module src=./main.js></script>${tags("")}`);
writeFileSync(join(app, "main.js"), 'import "kinetype";');

async function assertBothPlay(t, url) {
  const page = await visit(t, url);
  await page.waitForFunction(() => customElements.get("kine-type"));
  const texts = await page.evaluate(() => {
    const elements = [...document.querySelectorAll("kine-type")];
    return Promise.all(elements.map((element) => element.ready.then(() => element.player.plainText)));
  });
  assert.deepEqual(texts, ["Baked", "Live"]);
}

test("it works in a plain page", async (t) => {
  const script = "<script type=module src=node_modules/kinetype/dist/kinetype.js></script>";
  writeFileSync(join(app, "plain.html"), `<!doctype html>${script}${tags("public/")}`);
  await assertBothPlay(t, "/made/app/plain.html");
});

test("it works in Vite's server", async (t) => {
  const vite = await createServer({ root: app, logLevel: "error", server: { host: "127.0.0.1", port: 0 } });
  t.after(() => vite.close());
  await vite.listen();
  await assertBothPlay(t, vite.resolvedUrls.local[0]);
});

test("it works in what Vite builds", async (t) => {
  await build({ root: app, base: "./", logLevel: "error" });
  await assertBothPlay(t, "/made/app/dist/index.html");
});

test("a server that renders pages can import it", () => {
  const script = 'console.log(typeof (await import("kinetype")).Player)';
  assert.equal(run(app, "node", "--input-type=module", "-e", script), "function\n");
});

test("its types check a program, and refuse a wrong one", () => {
  const program = `import { Animator, Project } from "kinetype";
    const animator = await Animator.create(await Project.load("a.ktp"));
    animator.addEventListener("marker", ({ detail }) => detail.name.toUpperCase());
    document.createElement("kine-type").addEventListener("link", ({ detail }) => detail.id.length);
    // @ts-expect-error
    animator.setPlayMode("sideways");`;
  writeFileSync(join(app, "typed.ts"), program);
  const flags = ["--noEmit", "--strict", "--target", "es2022", "--module", "nodenext"];
  assert.equal(run(app, join(PACKAGE, "node_modules/.bin/tsc"), ...flags, "typed.ts"), "");
});

test("the player is at most 160 KB gzipped, and the baker under 983", (t) => {
  const sizeOf = (name) => gzipSync(readFileSync(join(PACKAGE, "dist", name)), { level: 9 }).length;
  const [script, player, baker] = ["kinetype.js", "player.wasm", "baker.wasm"].map(sizeOf);
  t.diagnostic(JSON.stringify({ script, player, baker }));
  assert.ok(script + player <= 160_000);
  assert.ok(script + baker < 983_000);
});

test("the scripts in assets/web are those of these sources", async () => {
  for (const name of Object.keys(SCRIPTS)) {
    await bundle(name, join(made, name));
    const isSame = readFileSync(join(made, name)).equals(readFileSync(join(ROOT, "assets/web", name)));
    assert.ok(isSame, `${name} is out of date; run node build.js --keep`);
  }
});
