import { Artwork } from "./draw/index.js";
import type { Argument } from "./engine/engine.js";
import type { Handle } from "./engine/handle.js";
import { errorEvent } from "./events.js";
import { asError } from "./loading/fetching.js";
import type { Supplier } from "./loading/supplier.js";
import { Player } from "./player.js";
import { type Arguments, type Project, namesAndValues } from "./project.js";

/** A value that changes all the time is baked at most once in this many ticks. */
const TICKS_A_BAKE = 3;

/**
 * A player whose text and values can change while it plays.
 *
 * The setters only mark it stale. It bakes again in `refresh` or `start`, or on a later tick. While a bake waits for a
 * font, and after one has failed, the last good one plays on.
 */
export class Animator extends Player {
  #supplier: Supplier;
  #isStale = false;
  /** Unlike staleness, this lasts while a bake waits and after it has failed. */
  #hasUnbakedChange = false;
  #baking: Promise<void> | null = null;
  #startCount = 0;
  #ticksToWait = 0;

  private constructor(handle: Handle, supplier: Supplier) {
    super(handle);
    this.#supplier = supplier;
  }

  /** A stopped animator for the scene of that name, or the first. */
  static async create(project: Project, scene?: string | null): Promise<Animator> {
    const { handle, supplier } = project;
    const made = await supplier.run(() => handle.make("new_animator", scene?.toString()));
    return new Animator(made, supplier.hold());
  }

  /** Replaces the main text's markup, in every language. */
  setText(markup: string): void {
    this.#set("set_text", String(markup));
  }

  /** The same for a text in which nothing is a tag or an argument, such as one that a visitor has typed. */
  setPlainText(text: string): void {
    this.#set("set_plain_text", String(text));
  }

  /** Sets what `{name}` stands for, in every item. The value is never markup. */
  setArgument(name: string, value: string | number): void {
    this.#set("set_argument", String(name), String(value));
  }

  /** Replaces the main text's effects with these entries, blueprints or presets, outermost first. */
  setEffects(names: string[]): void {
    this.#set("set_effects", ...names.map(String));
  }

  /** Sets a variable in every effect that has it. The value is written as in a tag: `2`, `true`, `0,-1` or `#f80`. */
  setVariable(name: string, value: string | number | boolean): void {
    this.#set("set_variable", String(name), String(value));
  }

  /** The same for one entry, blueprint or preset. This value wins. */
  setEntryVariable(entry: string, name: string, value: string | number | boolean): void {
    this.#set("set_entry_variable", String(entry), String(name), String(value));
  }

  /** Chooses a language, such as `pt-BR`. Null is the project's own. The reader keeps their place. */
  setLocale(code: string | null): void {
    this.#set("set_locale", code?.toString());
  }

  /** Changes everything random. */
  setSeed(seed: number): void {
    this.#set("set_seed", Number(seed));
  }

  /** Sets the size of the scene's canvas, so that the text wraps anew. The reader keeps their place. */
  setSize(width: number, height: number): void {
    this.#set("set_size", Math.round(width), Math.round(height));
  }

  /** Reveals the main text at so many glyphs a second. */
  setRate(glyphsASecond: number): void {
    this.#set("set_rate", Number(glyphsASecond));
  }

  /** Reveals each page of the main text over so many seconds, in place of a rate. */
  setDuration(seconds: number): void {
    this.#set("set_duration", Number(seconds));
  }

  /** Sets whether each outermost animation tag of the main text waits for the one before. */
  setSequential(sequential: boolean): void {
    this.#set("set_sequential", Boolean(sequential));
  }

  /** Hot reload: goes on with the scene of the same name in another project, with all that the setters have changed. */
  setProject(project: Project): void {
    if (project.handle.engine !== this.handle.engine) {
      throw new Error("only one of these packs has captions, a colour font or a WOFF font; make a new animator");
    }
    this.#set("set_project", project.handle.number);
    const last = this.#supplier;
    this.#supplier = project.supplier.hold();
    last.release();
  }

  /** Whether a change has not been baked yet. */
  get isStale(): boolean {
    return this.#isStale || this.#baking !== null;
  }

  /** The warnings of the last bake. */
  get warnings(): string[] {
    return this.handle.call("warnings").texts();
  }

  /** Whether some text of the item of that name, or of the main text, lies outside its box. */
  overflows(item?: string): boolean {
    return this.handle.call("overflows", item?.toString()).flag();
  }

  /** Bakes if need be. When nothing has to be fetched, that is done before this returns. */
  async refresh(): Promise<void> {
    if (!this.#isStale) return this.#baking ?? undefined;
    this.#isStale = false;
    this.#ticksToWait = TICKS_A_BAKE;
    let isDone = false;
    const baking = this.#supplier.run(() => {
      // Another call may have baked while this one waited.
      if (this.handle.isFreed || !this.#hasUnbakedChange) return;
      this.handle.call("refresh");
      isDone = true;
      this.#finishBake();
    });
    if (!isDone) this.#baking = baking;
    try {
      await baking;
    } finally {
      if (this.#baking === baking) this.#baking = null;
    }
  }

  /** Refreshes, and plays from the beginning; with `revealAll`, from the settled text with no events. */
  async start(revealAll = false): Promise<void> {
    const turn = ++this.#startCount;
    await this.#supplier.run(() => {
      // A font that comes late must not start a later line again.
      if (this.handle.isFreed || turn !== this.#startCount) return;
      this.change("start", Boolean(revealAll));
      if (this.#hasUnbakedChange && !this.handle.isFreed) this.#finishBake();
    });
  }

  /** Takes this animator as a template, and gives a small playing copy with these arguments: a damage number. */
  async spawn(values: Arguments): Promise<Player> {
    return new Player(await this.#supplier.run(() => this.handle.make("spawn", ...namesAndValues(values))));
  }

  override tick(seconds: number): void {
    this.#ticksToWait -= 1;
    if (this.#isStale && this.#ticksToWait <= 0) {
      this.refresh().catch((error) => this.dispatchEvent(errorEvent(asError(error))));
    }
    if (!this.handle.isFreed) super.tick(seconds);
  }

  override free(): void {
    if (!this.handle.isFreed) this.#supplier.release();
    super.free();
  }

  /** @internal */
  override get isAtRest(): boolean {
    return !this.#isStale && super.isAtRest;
  }

  #set(name: string, ...values: Argument[]): void {
    this.change(name, ...values);
    this.#isStale = true;
    this.#hasUnbakedChange = true;
  }

  #finishBake(): void {
    this.#isStale = false;
    this.#hasUnbakedChange = false;
    this.#baking = null;
    this.takeNewBake(new Artwork());
  }
}
