// GSAP on plain objects, with the scene of engine.rs. Prints one JSON object of milliseconds.
import { gsap } from "gsap";

const GLYPHS = 10_000;
const FRAMES = 200;
const LAYERS = [
  { ease: "power2.out", opacity: 1, y: 40 },
  { ease: "sine.inOut", x: 10, rotation: 90 },
  { ease: "back.out", scale: 2 },
];

/** @param {() => void} work */
function milliseconds(work) {
  const start = performance.now();
  work();
  return performance.now() - start;
}

const glyphs = Array.from({ length: GLYPHS }, () => ({ opacity: 0, x: 0, y: 0, scale: 1, rotation: 0 }));
const timeline = gsap.timeline({ paused: true });
const build = milliseconds(() => {
  for (const layer of LAYERS) timeline.to(glyphs, { ...layer, duration: 10, stagger: 0.0001 }, 0);
  // GSAP sets a tween up when it first plays.
  timeline.time(1.5);
});
const runs = [0, 1, 2].map(() =>
  milliseconds(() => {
    for (let frame = 0; frame < FRAMES; frame++) timeline.time(2 + frame / 60);
  }),
);
console.log(JSON.stringify({ build, frame: Math.min(...runs) / FRAMES }));
gsap.ticker.sleep();
