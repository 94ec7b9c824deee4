import { type PlayerEventMap, errorEvent } from "../events.js";
import { asError } from "../loading/fetching.js";
import type { Player } from "../player.js";
import type { Project } from "../project.js";
import { type Content, contentOf, roughText } from "./content.js";
import { Display } from "./display.js";
import type { Wishes } from "./live-text.js";
import { Showing } from "./showing.js";

export interface KineTypeEventMap extends Omit<HTMLElementEventMap, keyof PlayerEventMap>, PlayerEventMap {
  /** A `<link>` of the text has been clicked. */
  link: CustomEvent<{ id: string }>;
}

const ARGUMENT_PREFIX = "data-";
const TEXT_ATTRIBUTES = ["src", "scene", "locale"] as const;
const FLAG_ATTRIBUTES = ["autoplay", "loop", "wait", "reflow"] as const;

/** A server that renders pages imports this too, and has no elements. */
const Base = globalThis.HTMLElement ?? (class {} as typeof HTMLElement);

/** `<kine-type>`: plays a baked file, or a scene of a pack with the element's own text. */
export class KineTypeElement extends Base {
  /** The address of a `.ktb` or `.ktp` file. */
  declare src: string | null;
  /** The name of one of a pack's scenes. Null is the first. */
  declare scene: string | null;
  /** A language, such as `pt-BR`. Null is the project's own. */
  declare locale: string | null;
  /** Whether it plays once it is on screen. If not, it shows its first page at rest until `play`. */
  declare autoplay: boolean;
  declare loop: boolean;
  /** Whether waits and pages stay until `advance`, as they do in a scene with `play.wait`. */
  declare wait: boolean;
  /** Whether a pack's text keeps its size and wraps to the element. If not, the scene is scaled to fit. */
  declare reflow: boolean;

  readonly #display = new Display(this);
  readonly #changes = new MutationObserver((records) => this.#follow(records));
  readonly #sizes = new ResizeObserver(() => this.#update());
  #showing: Showing | null = null;
  /** What `text` or `markup` has set. It holds until the children change. */
  #given: Content | null = null;
  /** Once it has had a text, an empty element shows nothing, and not the scene's own text. */
  #hasHadContent = false;
  #lastError: unknown;

  constructor() {
    super();
    this.addEventListener("click", (event) => {
      const id = this.#linkAt(event);
      if (id !== null) this.dispatchEvent(new CustomEvent("link", { detail: { id }, bubbles: true }));
    });
    this.addEventListener("pointermove", (event) => {
      this.#display.canvas.style.cursor = this.#linkAt(event) === null ? "" : "pointer";
    });
    this.#takeMarkupAttribute();
    this.#changes.observe(this, { attributes: true, childList: true, characterData: true, subtree: true });
  }

  /** The text with no markup. Nothing that is put here is a tag or an argument, so a visitor may have typed it. */
  get text(): string {
    const content = this.#latestContent();
    if (content?.isMarkup === false) return content.text;
    return this.player?.plainText ?? (content ? roughText(content) : "");
  }
  set text(text: string) {
    this.#give({ isMarkup: false, text: String(text ?? "") });
  }

  /** Kinetype's markup. Null while the element has none. Setting null goes back to what stands inside the tag. */
  get markup(): string | null {
    const content = this.#latestContent();
    return content?.isMarkup ? content.text : null;
  }
  set markup(markup: string | null) {
    if (markup !== null && markup !== undefined) {
      this.#give({ isMarkup: true, text: String(markup) });
      return;
    }
    this.removeAttribute("markup");
    this.#follow();
    // A framework sets all properties in turn, so this must not undo `text`.
    if (this.#given?.isMarkup) this.#give(null);
  }

  /** It is an `Animator` for a pack, and null until the file has loaded. The element frees it. */
  get player(): Player | null {
    return this.#showing?.view?.player ?? null;
  }

  /** The pack, for its tables and sounds. */
  get project(): Project | null {
    return this.#showing?.project ?? null;
  }

  /** Settles when the file has loaded and every change so far has been baked. It fails where `error` is sent. */
  get ready(): Promise<void> {
    return this.#untilReady();
  }

  /** Plays from the beginning, once it is ready. */
  async play(): Promise<void> {
    await this.ready;
    this.player?.play();
  }

  /** @internal */
  connectedCallback(): void {
    // A script may have set these before the element was defined.
    for (const name of [...TEXT_ATTRIBUTES, ...FLAG_ATTRIBUTES, "text", "markup"] as const) {
      if (!Object.hasOwn(this, name)) continue;
      const value = this[name];
      delete this[name];
      Object.assign(this, { [name]: value });
    }
    this.#follow();
  }

  /** @internal */
  disconnectedCallback(): void {
    // An element that is only being moved plays on.
    queueMicrotask(() => this.#follow());
  }

  async #untilReady(): Promise<void> {
    this.#follow();
    if (!this.#showing) throw new Error("this element has no file; give it a src, and put it in the page");
    // It may go on to another file meanwhile.
    for (let awaited = null; this.#showing && this.#showing !== awaited;) {
      awaited = this.#showing;
      await awaited.loaded;
      await this.#update();
    }
  }

  #give(content: Content | null): void {
    this.#noteChanges(this.#changes.takeRecords());
    this.#given = content;
    this.#follow();
  }

  #takeMarkupAttribute(): void {
    const markup = this.getAttribute("markup");
    this.#given = markup === null ? null : { isMarkup: true, text: markup };
  }

  /** A script may read the text straight after a change, before the observer has reported that. */
  #latestContent(): Content | null {
    const records = this.#changes.takeRecords();
    if (records.length > 0) this.#follow(records);
    return this.#content();
  }

  #content(): Content | null {
    const content = this.#given ?? contentOf(this);
    this.#hasHadContent ||= this.#given !== null || content.text !== "";
    return this.#hasHadContent ? content : null;
  }

  #noteChanges(records: MutationRecord[]): void {
    const { player } = this;
    for (const { target, attributeName } of records) {
      const isOfChildren = target !== this || attributeName === null;
      if (isOfChildren || attributeName === "markup") this.#takeMarkupAttribute();
      else if (attributeName === "loop") this.#followLoop();
      else if (attributeName === "wait" && this.wait) player?.setAutoAdvance(null);
      else if (attributeName === "wait") player?.playThroughWaits();
      else if (attributeName === "autoplay" && this.autoplay && this.#showing?.isPoster) player?.play();
    }
  }

  #followLoop(): void {
    const { player, loop } = this;
    const hasEnded = player?.state === "complete";
    player?.setPlayMode(loop ? "loop" : "normal");
    if (loop && hasEnded) player.play();
  }

  #follow(records = this.#changes.takeRecords()): void {
    this.#noteChanges(records);
    const src = this.isConnected ? this.src || null : null;
    const scene = this.scene || null;
    const last = this.#showing;
    if (last && (last.src !== src || last.scene !== scene || last.hasFailedOnOldText)) {
      last.close();
      this.#showing = null;
    }
    if (src !== null) {
      this.#showing ??= new Showing(src, scene, {
        element: this,
        display: this.#display,
        wishes: () => this.#wishes(),
        onLoad: (player) => this.#start(player),
        onError: (error) => this.#report(error),
      });
    }
    this.#update();
  }

  #start(player: Player): void {
    if (!this.wait) player.playThroughWaits();
    if (this.loop) player.setPlayMode("loop");
    if (this.autoplay) player.play();
    else this.#showing?.standAtPoster(player);
    this.#sizes.observe(this);
    this.#update();
    this.dispatchEvent(new Event("load"));
  }

  #wishes(): Wishes {
    const names = this.getAttributeNames().filter((name) => name.startsWith(ARGUMENT_PREFIX));
    const values = names.map((name) => [name.slice(ARGUMENT_PREFIX.length), this.getAttribute(name)]);
    const { canvas } = this.#display;
    const wraps = this.reflow && canvas.clientWidth > 0 && canvas.clientHeight > 0;
    return {
      content: this.#content(),
      locale: this.locale || null,
      // An attribute's name has no capitals, so `data-player-name` is `{playerName}` too.
      arguments: { ...Object.fromEntries(values), ...this.dataset },
      size: wraps ? [canvas.clientWidth, canvas.clientHeight] : null,
    };
  }

  /** Brings what is shown up to date with what the element says. */
  #update(): Promise<void> | undefined {
    if (!this.player) {
      this.#sizes.disconnect();
      this.#display.showText(this.#given && roughText(this.#given));
    }
    const baked = this.#showing?.update();
    baked?.catch((error) => this.#report(error));
    return baked;
  }

  /** A text that can no longer be drawn is shown as ordinary text. One that has only failed to change plays on. */
  #report(thrown: unknown): void {
    // Several updates may have waited for one bake.
    if (thrown === this.#lastError) return;
    this.#lastError = thrown;
    if (this.player?.handle.engine.isBroken) this.#showing?.close();
    if (!this.player) this.#follow();
    const error = asError(thrown);
    console.warn(error.message, this);
    this.dispatchEvent(errorEvent(error));
  }

  #linkAt(pointer: MouseEvent): string | null {
    const view = this.#showing?.view;
    return view ? view.player.linkAt(...view.pointOf(pointer)) : null;
  }

  override addEventListener<Type extends keyof KineTypeEventMap>(
    type: Type,
    listener: (this: KineTypeElement, event: KineTypeEventMap[Type]) => void,
    options?: boolean | AddEventListenerOptions,
  ): void;
  override addEventListener(...given: Parameters<HTMLElement["addEventListener"]>): void;
  override addEventListener(...given: Parameters<HTMLElement["addEventListener"]>): void {
    super.addEventListener(...given);
  }
}

for (const name of TEXT_ATTRIBUTES) {
  Object.defineProperty(KineTypeElement.prototype, name, {
    get(this: HTMLElement) {
      return this.getAttribute(name);
    },
    set(this: HTMLElement, value?: string | null) {
      if (value === null || value === undefined) this.removeAttribute(name);
      else this.setAttribute(name, value);
    },
  });
}

for (const name of FLAG_ATTRIBUTES) {
  Object.defineProperty(KineTypeElement.prototype, name, {
    get(this: HTMLElement) {
      return this.hasAttribute(name);
    },
    set(this: HTMLElement, on: unknown) {
      this.toggleAttribute(name, Boolean(on));
    },
  });
}
