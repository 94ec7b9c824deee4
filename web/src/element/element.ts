import { Animator } from "../animator.js";
import { Baked } from "../baked.js";
import { CanvasView } from "../canvas-view.js";
import { type PlayerEventMap, TIMED_EVENTS, errorEvent } from "../events.js";
import { asError, inFile } from "../loading/fetching.js";
import { Player } from "../player.js";
import type { Project } from "../project.js";
import { type Content, contentOf, roughText } from "./content.js";
import { Display } from "./display.js";
import { LiveText, type Wishes } from "./live-text.js";
import { SharedFile } from "./shared-files.js";

export interface KineTypeEventMap extends Omit<HTMLElementEventMap, keyof PlayerEventMap>, PlayerEventMap {
  /** A `<link>` of the text has been clicked. */
  link: CustomEvent<{ id: string }>;
}

/** One file and scene, from when the element asks for it until it lets it go. */
interface Showing {
  src: string;
  scene: string | null;
  file?: SharedFile;
  project?: Project;
  player?: Player;
  liveText?: LiveText;
  view?: CanvasView;
  /** The time at which it was left standing, until something plays it. */
  posterTime?: number;
  ready: Promise<void>;
}

const ARGUMENT_PREFIX = "data-";
const PROPERTIES = ["src", "scene", "locale", "autoplay", "loop", "reflow", "text", "markup"] as const;

/** A server that renders pages imports this too, and has no elements. */
const Base = globalThis.HTMLElement ?? (Object as unknown as typeof HTMLElement);

/** `<kine-type>`: plays a baked file, or a scene of a pack with the element's own text. */
export class KineTypeElement extends Base {
  readonly #display = new Display(this);
  readonly #changes = new MutationObserver((records) => this.#follow(records));
  readonly #sizes = new ResizeObserver(() => this.#update());
  #showing: Showing | null = null;
  /** What `text` or `markup` has set. It holds until the children change. */
  #given: Content | null = null;
  /** Once it has had a text, an empty element shows nothing, and not the scene's own text. */
  #hasHadContent = false;
  #warnings: string[] = [];

  constructor() {
    super();
    this.addEventListener("click", (event) => {
      const id = this.#linkAt(event);
      if (id !== null) this.dispatchEvent(new CustomEvent("link", { detail: { id }, bubbles: true }));
    });
    this.addEventListener("pointermove", (event) => {
      this.#display.canvas.style.cursor = this.#linkAt(event) === null ? "" : "pointer";
    });
    this.#changes.observe(this, { attributes: true, childList: true, characterData: true, subtree: true });
  }

  /** The address of a `.ktb` or `.ktp` file. */
  get src(): string | null {
    return this.getAttribute("src");
  }
  set src(url: string | null) {
    this.#reflect("src", url);
  }

  /** The name of one of a pack's scenes. Null is the first. */
  get scene(): string | null {
    return this.getAttribute("scene");
  }
  set scene(name: string | null) {
    this.#reflect("scene", name);
  }

  /** A language, such as `pt-BR`. Null is the project's own. */
  get locale(): string | null {
    return this.getAttribute("locale");
  }
  set locale(code: string | null) {
    this.#reflect("locale", code);
  }

  /** Whether it plays once it is on screen. If not, it shows its first page at rest until `play`. */
  get autoplay(): boolean {
    return this.hasAttribute("autoplay");
  }
  set autoplay(on: boolean) {
    this.toggleAttribute("autoplay", on || (on as unknown) === "");
  }

  get loop(): boolean {
    return this.hasAttribute("loop");
  }
  set loop(on: boolean) {
    this.toggleAttribute("loop", on || (on as unknown) === "");
  }

  /** Whether a pack's text keeps its size and wraps to the element. If not, the scene is scaled to fit. */
  get reflow(): boolean {
    return this.hasAttribute("reflow");
  }
  set reflow(on: boolean) {
    this.toggleAttribute("reflow", on || (on as unknown) === "");
  }

  /** The text with no markup. Nothing that is put here is a tag or an argument, so a visitor may have typed it. */
  get text(): string {
    const content = this.#content();
    if (content && !content.isMarkup && !(this.#showing?.player && !this.#showing.liveText)) return content.text;
    return this.player?.plainText ?? (content ? roughText(content) : "");
  }
  set text(text: string) {
    this.#give({ isMarkup: false, text: String(text ?? "") });
  }

  /** Kinetype's markup. Null while the element has none. */
  get markup(): string | null {
    const content = this.#content();
    return content?.isMarkup ? content.text : null;
  }
  set markup(markup: string | null) {
    this.#give({ isMarkup: true, text: String(markup ?? "") });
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
    this.#follow(this.#changes.takeRecords());
    const showing = this.#showing;
    if (!showing) return Promise.reject(new Error("this element has no file; give it a src, and put it in the page"));
    const loaded = showing.ready.then(() => this.#update());
    // The element may have gone on to another file meanwhile.
    return loaded.then(() => (this.#showing && this.#showing !== showing ? this.ready : undefined));
  }

  /** Plays from the beginning, once it is ready. */
  async play(): Promise<void> {
    await this.ready;
    this.player?.play();
  }

  /** @internal */
  connectedCallback(): void {
    // A script may have set these before the element was defined.
    for (const name of PROPERTIES.filter((property) => Object.hasOwn(this, property))) {
      const value = this[name];
      delete this[name];
      Object.assign(this, { [name]: value });
    }
    const markup = this.getAttribute("markup");
    if (markup !== null && !this.#hasHadContent) this.#given ??= { isMarkup: true, text: markup };
    this.#follow(this.#changes.takeRecords());
  }

  /** @internal */
  disconnectedCallback(): void {
    // An element that is only being moved plays on.
    queueMicrotask(() => this.#follow([]));
  }

  #reflect(name: string, value: string | null): void {
    if (value === null || value === undefined) this.removeAttribute(name);
    else this.setAttribute(name, value);
  }

  #give(content: Content): void {
    this.#noteChanges(this.#changes.takeRecords());
    this.#given = content;
    this.#follow([]);
  }

  #content(): Content | null {
    const content = this.#given ?? contentOf(this);
    this.#hasHadContent ||= this.#given !== null || content.text !== "";
    return this.#hasHadContent ? content : null;
  }

  #noteChanges(records: MutationRecord[]): void {
    for (const { target, attributeName } of records) {
      if (target !== this || attributeName === null) {
        this.#given = null;
      } else if (attributeName === "markup") {
        const markup = this.getAttribute("markup");
        this.#given = markup === null ? null : { isMarkup: true, text: markup };
      } else if (attributeName === "loop") {
        this.player?.setPlayMode(this.loop ? "loop" : "normal");
      } else if (attributeName === "autoplay" && this.autoplay && this.#isPoster()) {
        this.player?.play();
      }
    }
  }

  #follow(records: MutationRecord[]): void {
    this.#noteChanges(records);
    const src = this.isConnected ? this.src || null : null;
    if (this.#showing && (this.#showing.src !== src || this.#showing.scene !== this.scene)) this.#close();
    if (!this.#showing && src !== null) this.#open(src);
    this.#update();
  }

  #open(src: string): void {
    const showing: Showing = { src, scene: this.scene, ready: Promise.resolve() };
    this.#showing = showing;
    showing.ready = this.#load(showing).catch((error) => {
      if (this.#showing !== showing) return;
      this.#release(showing);
      this.#report(error);
      throw error;
    });
    // The `error` event has told of it, so nobody need wait for this.
    showing.ready.catch(() => {});
  }

  async #load(showing: Showing): Promise<void> {
    const url = await inFile(showing.src, () => new URL(showing.src, this.baseURI).href);
    if (this.#showing !== showing) return;
    showing.file = SharedFile.use(url);
    const opened = await showing.file.content;
    if (this.#showing !== showing) return;
    if (opened instanceof Baked) return this.#show(showing, new Player(opened), opened.canvasSize);

    const animator = await inFile(url, () => Animator.create(opened, showing.scene || null));
    if (this.#showing !== showing) return animator.free();
    const ownSize = animator.baked.canvasSize;
    showing.project = opened;
    showing.player = animator;
    // The element must have its size before a text can wrap to that.
    if (this.reflow) this.#display.showCanvas(ownSize);
    const liveText = new LiveText(animator);
    await liveText.follow(this.#wishes());
    if (this.#showing !== showing) return;
    showing.liveText = liveText;
    this.#show(showing, animator, ownSize);
  }

  #show(showing: Showing, player: Player, size: [number, number]): void {
    showing.player = player;
    showing.view = new CanvasView(this.#display.canvas, player);
    for (const type of TIMED_EVENTS) {
      player.addEventListener(type, ({ detail }) => {
        if (type === "baked") this.#describe(showing, player);
        this.dispatchEvent(new CustomEvent(type, { detail, bubbles: true }));
      });
    }
    player.addEventListener("error", ({ error }) => this.#report(error));
    if (this.loop) player.setPlayMode("loop");
    if (this.autoplay) player.play();
    else this.#standAtPoster(showing, player);
    this.#display.showCanvas(size);
    this.#describe(showing, player);
    this.#sizes.observe(this);
    this.#update();
    this.dispatchEvent(new Event("load"));
  }

  #isPoster(): boolean {
    return this.player?.state === "paused" && this.player.time === this.#showing?.posterTime;
  }

  #standAtPoster(showing: Showing, player: Player): void {
    showing.posterTime = player.baked.poster.time;
    player.seek(showing.posterTime);
  }

  /** After each bake. */
  #describe(showing: Showing, player: Player): void {
    if (this.#isPoster()) this.#standAtPoster(showing, player);
    this.#display.setText(player.baked.readableText);
    const warnings = player instanceof Animator ? player.warnings : [];
    for (const warning of warnings) {
      if (!this.#warnings.includes(warning)) console.warn(`${showing.src}: ${warning}`, this);
    }
    this.#warnings = warnings;
  }

  #wishes(): Wishes {
    const names = this.getAttributeNames().filter((name) => name.startsWith(ARGUMENT_PREFIX));
    const values = names.map((name) => [name.slice(ARGUMENT_PREFIX.length), this.getAttribute(name)]);
    const wraps = this.reflow && this.clientWidth > 0 && this.clientHeight > 0;
    return {
      content: this.#content(),
      locale: this.locale || null,
      arguments: Object.fromEntries(values),
      size: wraps ? [this.clientWidth, this.clientHeight] : null,
    };
  }

  /** Brings what is shown up to date with what the element says. */
  #update(): Promise<void> {
    const showing = this.#showing;
    if (!showing?.player) this.#display.showText(this.#given && roughText(this.#given));
    const baked = (async () => showing?.liveText?.follow(this.#wishes()))();
    baked.catch((error) => this.#report(error));
    return baked;
  }

  /** A text that can no longer be drawn is shown as ordinary text. One that only failed to change plays on. */
  #report(thrown: unknown): void {
    const showing = this.#showing;
    if (showing?.player?.handle.engine.isBroken) this.#release(showing);
    const error = asError(thrown);
    console.warn(error.message, this);
    this.dispatchEvent(errorEvent(error));
  }

  #close(): void {
    if (this.#showing) this.#release(this.#showing);
    this.#showing = null;
  }

  #release(showing: Showing): void {
    showing.view?.free();
    showing.player?.free();
    showing.file?.release();
    for (const part of ["view", "player", "liveText", "project", "file"] as const) delete showing[part];
    this.#sizes.disconnect();
    this.#update();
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
