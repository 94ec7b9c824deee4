// Starts the Chromium that is on PATH, or the one that `CHROMIUM` names.

import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

import { chromium } from "playwright-core";

const OFFLINE_FLAGS = [
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-sync",
  "--disable-quic",
  "--no-first-run",
];

/** @param {string[]} flags */
export function launchChromium(...flags) {
  const onPath = (process.env.PATH ?? "").split(delimiter).map((folder) => join(folder, "chromium"));
  const executablePath = process.env.CHROMIUM ?? onPath.find((candidate) => existsSync(candidate));
  if (!executablePath) throw new Error("There is no chromium on PATH. Name one in CHROMIUM.");
  return chromium.launch({ executablePath, args: [...OFFLINE_FLAGS, ...flags] });
}
