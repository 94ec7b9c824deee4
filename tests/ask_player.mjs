// For the test that holds player.wasm to the native engine: makes the calls that a file lists, and prints the replies.

import { readFileSync } from "node:fs";
import { argv, stdout } from "node:process";

const [modulePath, callsPath] = argv.slice(2);
const module = new WebAssembly.Module(readFileSync(modulePath));

function repliesTo(calls) {
  const { exports } = new WebAssembly.Instance(module);
  return calls.map(({ name, numbers, file }) => {
    for (const part of [...(file ? [readFileSync(file)] : []), new TextEncoder().encode(name)]) {
      const partAddress = exports.kt_web_part(part.length);
      new Uint8Array(exports.memory.buffer).set(part, partAddress);
    }
    const address = exports.kt_web_call(0, ...numbers);
    const counted = new Float64Array(exports.memory.buffer, address);
    return Array.from(counted.subarray(1, 1 + counted[0]));
  });
}

stdout.write(JSON.stringify(JSON.parse(readFileSync(callsPath, "utf8")).map(repliesTo)));
