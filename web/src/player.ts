import type { Baked } from "./baked.js";
import { Artwork } from "./draw/index.js";
import type { Argument } from "./engine/engine.js";
import { Handle } from "./engine/handle.js";
import { type PlayerEventMap, STAGES, type Stage, readEvents } from "./events.js";
import { FramePainter } from "./frame-painter.js";
import { type GlyphState, Scene, readStates } from "./scene.js";

export type PlayState = "stopped" | "playing" | "paused" | "complete";
export type PlayMode = "normal" | "fast_forward" | "reverse" | "ping_pong" | "loop";

const STATES: PlayState[] = ["stopped", "playing", "paused", "complete"];

/** Plays one scene, and sends its events. It moves only when it is ticked, which a `CanvasView` does. */
export class Player extends EventTarget {
  /** The scene that it plays, at the chosen reveal speed. */
  readonly baked: Scene;
  /** @internal */
  readonly handle: Handle;
  /** @internal */
  painter: FramePainter;
  /**
   * Each is called when something other than a tick may have changed what it shows.
   * @internal
   */
  readonly watchers = new Set<() => void>();
  #unsentEvents: IterableIterator<Event> = [].values();

  /** A stopped player at the start of a baked file. */
  constructor(baked: Baked);
  /** @internal */
  constructor(handle: Handle);
  constructor(source: Baked | Handle) {
    super();
    const isOwn = source instanceof Handle;
    this.handle = isOwn ? source : source.handle.make("new_player");
    this.baked = new Scene(this.handle);
    this.painter = new FramePainter(this.handle, isOwn ? new Artwork() : source.artwork);
  }

  /** Moves the clock on. */
  tick(seconds: number): void {
    this.#callAndSend("tick", Number(seconds));
  }

  /** Replaces all that a canvas holds with the present frame, on the scene's background, fitted and centred. */
  draw(context: CanvasRenderingContext2D): void {
    this.painter.paint(context, true);
  }

  /** Starts from the beginning, or from the end in reverse mode. */
  play(): void {
    this.change("play");
  }

  pause(): void {
    this.change("pause");
  }

  /** Goes on after `pause` or `seek`. */
  resume(): void {
    this.change("resume");
  }

  /** Goes back to where `play` starts, and stays there. */
  stop(): void {
    this.change("stop");
  }

  /** Goes to a time in seconds, with no events. A stopped or complete player is left paused. */
  seek(time: number): void {
    this.change("seek", Number(time));
  }

  /** The one button of a dialogue box: it reveals up to the next wait, goes on from a wait, or dismisses the last page. */
  advance(): void {
    this.change("advance");
  }

  /** Starts the outro now. */
  dismiss(): void {
    this.change("dismiss");
  }

  /** Goes to the settled text of the last page, with every event on the way. */
  skipToEnd(): void {
    this.change("skip_to_end");
  }

  setPlayMode(mode: PlayMode): void {
    this.change("set_play_mode", String(mode));
  }

  /** 1 is as baked. */
  setSpeed(speed: number): void {
    this.change("set_speed", Number(speed));
  }

  /** For the modes that repeat. 0 is endless. */
  setLoops(loops: number): void {
    this.change("set_loops", Number(loops));
  }

  /** A game's text speed: the text appears this many times as fast, and effects keep their speed. */
  setRevealSpeed(speed: number): void {
    this.change("set_reveal_speed", Number(speed));
  }

  /** Advances by itself after waiting so many seconds. Null turns that off. */
  setAutoAdvance(seconds: number | null): void {
    this.change("set_auto_advance", (seconds ?? null) !== null, Number(seconds));
  }

  /**
   * Lets each wait last as it does in an export, unless the scene has `play.wait`.
   * @internal
   */
  playThroughWaits(): void {
    this.change("play_through_waits");
  }

  /** Reduces motion, from 1 for all of it to 0, where nothing moves and each intro and outro is a plain fade. */
  setMotion(share: number): void {
    this.change("set_motion", Number(share));
  }

  /** With the guard on, as it is at first, one tick advances at most 5 frames and carries the rest into later ticks. */
  setHitchGuard(on: boolean): void {
    this.change("set_hitch_guard", Boolean(on));
  }

  /** Hot reload: goes on in a new baked file of the same scene. The reader keeps their place. */
  setBaked(baked: Baked): void {
    if (baked.handle.engine !== this.handle.engine) {
      throw new Error("only a player of a baked file takes another; for live text, call setProject");
    }
    this.handle.call("set_baked", baked.handle.number);
    this.takeNewBake(baked.artwork);
  }

  /** Seconds of scene time, with waits as long as they have lasted. */
  get time(): number {
    return this.handle.call("time").number();
  }

  get state(): PlayState {
    return STATES[this.handle.call("state").number()];
  }

  get stage(): Stage {
    return STAGES[this.handle.call("stage").number()];
  }

  /** The page on show, from 0. */
  get page(): number {
    return this.handle.call("page").number();
  }

  /** Whether nothing more will appear until `advance`: the time to show a "press to go on" sign. */
  get isWaiting(): boolean {
    return this.handle.call("is_waiting").flag();
  }

  /** How many glyphs have been revealed, on all pages so far. */
  get revealedCount(): number {
    return this.handle.call("revealed_count").number();
  }

  /** The whole text with no markup. */
  get plainText(): string {
    return this.baked.plainText;
  }

  /** What has been revealed of the page, with its style tags. It is Kinetype's markup, and not HTML. */
  get displayText(): string {
    return this.handle.call("display_text").text();
  }

  /** Each glyph's present state. */
  states(): GlyphState[] {
    return readStates(this.handle.call("states"));
  }

  /** The revealed glyph at a point of the scene's canvas. */
  glyphAt(x: number, y: number): number | null {
    const reply = this.handle.call("glyph_at", Number(x), Number(y));
    return reply.optional(() => reply.number());
  }

  /** The id of the revealed `<link>` at a point of the scene's canvas, in any item. */
  linkAt(x: number, y: number): string | null {
    const reply = this.handle.call("link_at", Number(x), Number(y));
    return reply.optional(() => reply.text());
  }

  /** Gives its memory back now, and not when it is collected. */
  free(): void {
    this.handle.free();
    this.watchers.forEach((watcher) => watcher());
  }

  /**
   * Whether ticks would change nothing. Once the last outro has left nothing on show, endless layers move unseen.
   * @internal
   */
  get isAtRest(): boolean {
    return this.handle.call("is_at_rest").flag() || (this.painter.isBlank && this.state === "complete");
  }

  /** @internal */
  protected change(name: string, ...values: Argument[]): void {
    this.#callAndSend(name, ...values);
    this.watchers.forEach((watcher) => watcher());
  }

  /** @internal */
  protected takeNewBake(artwork: Artwork): void {
    this.painter = new FramePainter(this.handle, artwork);
    this.watchers.forEach((watcher) => watcher());
    this.dispatchEvent(new CustomEvent("baked", { detail: { time: this.time } }));
  }

  /** A listener may call the engine again. So all events are read first, and those of its call queue behind them. */
  #callAndSend(name: string, ...values: Argument[]): void {
    const events = readEvents(this.handle.call(name, ...values));
    if (events.length === 0) return;
    this.#unsentEvents = [...this.#unsentEvents, ...events].values();
    for (const event of this.#unsentEvents) {
      if (!this.handle.isFreed) this.dispatchEvent(event);
    }
  }

  override addEventListener<Type extends keyof PlayerEventMap>(
    type: Type,
    listener: (event: PlayerEventMap[Type]) => void,
    options?: boolean | AddEventListenerOptions,
  ): void;
  override addEventListener(...given: Parameters<EventTarget["addEventListener"]>): void;
  override addEventListener(...given: Parameters<EventTarget["addEventListener"]>): void {
    super.addEventListener(...given);
  }
}
