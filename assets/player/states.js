// From baked motion and a time to glyph states. A state is its 21 channels, in order.

import { BOUNDARY, clamp, curveValue, ease, mix } from "./curves.js";

export const CHANNEL = {
  opacity: 0,
  letter_spacing: 1,
  rotation: 2,
  translation: 3,
  scale: 5,
  shear: 7,
  pivot: 9,
  shadow_offset: 11,
  color: 13,
  shadow_color: 17,
};
const IDENTITY = [1, 0, 0, 0, 0, 1, 1, 0, 0, 0.5, 0.5, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0];
const HIDDEN = [0, ...IDENTITY.slice(1)];
const LARGEST = 1e15;

/**
 * Where and when a stage is read. Before its instance has `started`, endless layers are left out.
 * @typedef {{ glyph: number, time: number, pacing: number, started: boolean }} Clock
 */

/** @type {<T>(column: Column<T>, glyph: number) => T} */
export const at = (column, glyph) => column[column.length === 1 ? 0 : glyph];

/** @type {(top: Rgba, under: Rgba) => Rgba} Source-over, with straight alpha. */
export function over(top, under) {
  if (top[3] <= 0) return under;
  const [upper, lower] = [top[3], under[3] * (1 - top[3])];
  return [...[0, 1, 2].map((part) => (top[part] * upper + under[part] * lower) / (upper + lower)), upper + lower];
}

/** @type {(value: number, channel: number) => number} */
function clamped(value, channel) {
  const isFraction = channel === CHANNEL.opacity || channel >= CHANNEL.color;
  return isFraction ? clamp(value, 0, 1) : clamp(value, -LARGEST, LARGEST);
}

/** @type {(layer: Layer, length: number, clock: Clock) => number} */
function curveTime(layer, length, { glyph, time, pacing }) {
  if (length <= 0) return 0;
  const [from, to, speed] = [at(layer.from, glyph), at(layer.to, glyph), at(layer.speed, glyph)];
  const finite = at(layer.span, glyph) === "finite";
  const free = time - at(layer.start, glyph) + from;
  const stopped = finite && free - pacing + BOUNDARY >= to;
  const position = stopped ? to : finite ? Math.max(free - pacing, from) : free;
  // A stopped layer leans back from a pass boundary, to show the end of the pass before; a running one leans on.
  const pass = Math.floor((position + (stopped && to > BOUNDARY ? -BOUNDARY : BOUNDARY)) * (speed / length));
  const within = position * speed - pass * length;
  const direction = at(layer.direction, glyph);
  return direction === "reverse" || (direction === "ping_pong" && pass % 2 !== 0) ? length - within : within;
}

/**
 * One glyph's state in a stage, and a bit for each channel that the stage does not leave empty.
 * @type {(stage: Stage, library: CurveSet[], clock: Clock) => { state: number[], changed: number }}
 */
function stageState(stage, library, clock) {
  const { glyph } = clock;
  const state = [...IDENTITY];
  let [changed, hasLayers] = [0, false];
  for (const layer of stage.layers) {
    const span = at(layer.span, glyph);
    if (span === "absent" || (span === "endless" && !clock.started)) continue;
    hasLayers = true;
    const { length, curves } = library[layer.animation];
    const time = curveTime(layer, length, clock);
    const values = new Map(curves.map(([channel, points]) => [channel, curveValue(points, time)]));
    for (const { channel, gain, offset } of layer.tweaks) {
      const [value, added] = [values.get(channel), at(offset, glyph)];
      const neutral = layer.blend === "additive" ? 0 : layer.blend === "multiply" ? 1 : IDENTITY[channel];
      // The baker stores what the steps make of an empty channel as its offset.
      if (value !== undefined) values.set(channel, value * at(gain, glyph) + added);
      else if (added !== neutral) values.set(channel, added);
    }
    for (const [channel, value] of values) {
      const own = state[channel];
      const blended = layer.blend === "additive" ? own + value : layer.blend === "multiply" ? own * value : value;
      state[channel] = mix(own, blended, at(layer.weight, glyph));
      changed |= 1 << channel;
    }
  }
  for (const { channel, gain, offset } of hasLayers ? stage.tweaks : []) {
    const tweaked = (/** @type {number} */ value) => value * at(gain, glyph) + at(offset, glyph);
    state[channel] = tweaked(state[channel]);
    if (Math.abs(tweaked(IDENTITY[channel]) - IDENTITY[channel]) > 1e-6) changed |= 1 << channel;
  }
  return { state: state.map(clamped), changed };
}

/** @type {(stage: Stage, clock: Clock) => boolean} */
function isBeforeCue(stage, { glyph, time, pacing }) {
  const starts = stage.layers.filter((it) => at(it.span, glyph) === "finite").map((it) => at(it.start, glyph));
  return starts.length > 0 && starts.every((start) => time + BOUNDARY < start + pacing);
}

/**
 * `glyph` counts from the instance's first, and `time` from the page's start.
 * @type {(motion: Motion, page: Page, instance: Instance, glyph: number, time: number) => number[]}
 */
function instanceState(motion, page, instance, glyph, time) {
  const [effect, library, tempo] = [motion.effects[instance.effect], motion.libraries[instance.library], motion.tempo];
  const first = effect.intro ?? effect.default;
  const started = time - instance.start + BOUNDARY >= 0;
  const elapsed = Math.max(time - instance.start, 0) * (effect.intro ? tempo : 1);
  const clock = { glyph, time: elapsed, pacing: at(instance.pacing, glyph), started };
  let state = first ? stageState(first, library, clock).state : [...IDENTITY];

  /** @type {(stage: Stage | null, since: number, fade: number) => void} */
  const follow = (stage, since, fade) => {
    if (!stage || since + BOUNDARY < 0) return;
    const later = stageState(stage, library, { glyph, time: Math.max(since, 0), pacing: 0, started: true });
    const share = since + BOUNDARY >= fade ? 1 : ease(effect.fade_ease, since / fade);
    state = state.map((value, channel) =>
      later.changed & (1 << channel) ? clamped(mix(value, later.state[channel], share), channel) : value,
    );
  };
  follow(effect.intro && effect.default, time - instance.default_start, effect.intro_fade / tempo);
  follow(effect.outro, (time - page.outro_start) * tempo, effect.outro_fade);

  if (first) {
    const waitsForCue = at(first.hide_first_frame, glyph) && (!started || isBeforeCue(first, clock));
    if (waitsForCue || (!started && instance.hide_before_start)) state[CHANNEL.opacity] = 0;
  }
  return state;
}

/** @type {(outer: number[], inner: number[]) => number[]} */
function compose(outer, inner) {
  const numbers = outer.slice(0, CHANNEL.color).map((value, channel) => {
    const multiplies = IDENTITY[channel] === 1;
    return clamp(multiplies ? value * inner[channel] : value + inner[channel] - IDENTITY[channel], -LARGEST, LARGEST);
  });
  const colors = [CHANNEL.color, CHANNEL.shadow_color];
  return numbers.concat(...colors.map((red) => over(inner.slice(red, red + 4), outer.slice(red, red + 4))));
}

/** @type {(page: Page) => number} */
export const pageLength = (page) => page.outro_start + page.outro_length;

/** @type {(motion: Motion, sceneTime: number) => number[][]} Glyphs may share one array; do not change them. */
export function statesAt(motion, sceneTime) {
  let [number, time] = [0, clamp(sceneTime || 0, -LARGEST, LARGEST)];
  while (number + 1 < motion.pages.length && time + BOUNDARY >= pageLength(motion.pages[number])) {
    time -= pageLength(motion.pages[number++]);
  }
  const page = motion.pages[number];
  const states = motion.glyphs.ends.map((_, glyph) => {
    const unrevealed = motion.hides_unrevealed && time + BOUNDARY < at(motion.revealed, glyph);
    return glyph < page.glyphs.start || glyph >= page.glyphs.end || unrevealed ? HIDDEN : IDENTITY;
  });
  for (const instance of page.instances) {
    for (let glyph = instance.glyphs.start; glyph < instance.glyphs.end; glyph++) {
      if (states[glyph] === HIDDEN) continue;
      const own = instanceState(motion, page, instance, glyph - instance.glyphs.start, time);
      states[glyph] = states[glyph] === IDENTITY ? own : compose(states[glyph], own);
    }
  }
  return states;
}

/** @type {(state: number[]) => Record<string, number | number[]>} By property, as `kinetype sample` prints it. */
export function properties(state) {
  return Object.fromEntries(
    Object.entries(CHANNEL).map(([name, first], index, all) => {
      const values = state.slice(first, all[index + 1]?.[1]);
      return [name, values.length === 1 ? values[0] : values];
    }),
  );
}
