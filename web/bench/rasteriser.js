// Builds our own rasteriser, behind its C functions, as WebAssembly with SIMD.

import { execFileSync } from "node:child_process";
import { existsSync } from "node:fs";
import { delimiter, join, resolve } from "node:path";

const TARGET = "wasm32-unknown-unknown";

/**
 * @param {string} root The folder of the Rust package.
 * @param {NodeJS.ProcessEnv} env
 */
function hasTarget(root, env) {
  try {
    const words = ["--print", "target-libdir", "--target", TARGET];
    return existsSync(execFileSync("rustc", words, { cwd: root, env, encoding: "utf8" }).trim());
  } catch {
    return false;
  }
}

/**
 * Gives the path of the module, or null if Rust cannot build for WebAssembly here. `WASM_TOOLCHAIN` may name the folder
 * of another toolchain, and `RASTERISER` a module that is already built.
 * @param {string} root The folder of the Rust package.
 */
export function buildRasteriser(root) {
  const { RASTERISER, WASM_TOOLCHAIN, CARGO_TARGET_DIR, PATH } = process.env;
  if (RASTERISER) return resolve(RASTERISER);

  const env = {
    ...process.env,
    PATH: WASM_TOOLCHAIN ? join(WASM_TOOLCHAIN, "bin") + delimiter + PATH : PATH,
    RUSTFLAGS: "-C target-feature=+simd128",
  };
  if (!hasTarget(root, env)) return null;

  // Other flags would make cargo build everything again, so this has a folder of its own.
  const folder = resolve(root, CARGO_TARGET_DIR ?? "target", "web-rasteriser");
  const library = ["--locked", "--release", "--lib", "--crate-type", "cdylib"];
  const features = ["--no-default-features", "--features", "capi-baked"];
  const words = ["rustc", ...library, ...features, "--target", TARGET, "--target-dir", folder];
  execFileSync("cargo", words, { cwd: root, env, stdio: "inherit" });
  return join(folder, TARGET, "release", "kinetype.wasm");
}
