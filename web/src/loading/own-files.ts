// The files that lie beside the script.

import { Engine } from "../engine/engine.js";
import { fetchBytes } from "./fetching.js";

/** Each address is written out, since that is how a bundler finds the files to take along. */
const addresses = (): Record<string, URL> => ({
  "player.wasm": new URL("./player.wasm", import.meta.url),
  "baker.wasm": new URL("./baker.wasm", import.meta.url),
  "full-baker.wasm": new URL("./full-baker.wasm", import.meta.url),
  "tables.wasm": new URL("./tables.wasm", import.meta.url),
  "fonts/Inter-Regular.otf": new URL("./fonts/Inter-Regular.otf", import.meta.url),
  "fonts/Inter-Bold.otf": new URL("./fonts/Inter-Bold.otf", import.meta.url),
  "fonts/Inter-Italic.otf": new URL("./fonts/Inter-Italic.otf", import.meta.url),
  "fonts/Inter-BoldItalic.otf": new URL("./fonts/Inter-BoldItalic.otf", import.meta.url),
  "dictionaries/han-words.bin": new URL("./dictionaries/han-words.bin", import.meta.url),
  "dictionaries/burmese-words.bin": new URL("./dictionaries/burmese-words.bin", import.meta.url),
  "dictionaries/burmese-lines.bin": new URL("./dictionaries/burmese-lines.bin", import.meta.url),
  "dictionaries/khmer-words.bin": new URL("./dictionaries/khmer-words.bin", import.meta.url),
  "dictionaries/khmer-lines.bin": new URL("./dictionaries/khmer-lines.bin", import.meta.url),
  "dictionaries/lao-words.bin": new URL("./dictionaries/lao-words.bin", import.meta.url),
  "dictionaries/lao-lines.bin": new URL("./dictionaries/lao-lines.bin", import.meta.url),
  "dictionaries/thai-words.bin": new URL("./dictionaries/thai-words.bin", import.meta.url),
  "dictionaries/thai-lines.bin": new URL("./dictionaries/thai-lines.bin", import.meta.url),
});

export const fetchOwnFile = (path: string) => fetchBytes(addresses()[path]);

export type ModuleName = "player" | "baker" | "full-baker" | "tables";

const engines = new Map<ModuleName, Promise<Engine>>();

async function startEngine(name: ModuleName): Promise<Engine> {
  const path = `${name}.wasm`;
  const bytes = await fetchOwnFile(path);
  try {
    return new Engine((await WebAssembly.instantiate(bytes)).instance);
  } catch (cause) {
    const mend = "copy all of Kinetype's files again, and let the page's policy allow 'wasm-unsafe-eval'";
    throw new Error(`${addresses()[path]}: this cannot be run; ${mend}`, { cause });
  }
}

/** The page's one instance of a module. One that has failed is started again. */
export function engineOf(name: ModuleName): Promise<Engine> {
  const restart = () => startEngine(name);
  const known = engines.get(name)?.then((engine) => (engine.isBroken ? restart() : engine));
  const engine = known ?? restart();
  engines.set(name, engine);
  engine.catch(() => engines.delete(name));
  return engine;
}
