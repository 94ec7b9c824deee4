import { Animator } from "../animator.js";
import { Baked } from "../baked.js";
import { CanvasView } from "../canvas-view.js";
import { TIMED_EVENTS } from "../events.js";
import { inFile } from "../loading/fetching.js";
import { Player } from "../player.js";
import type { Project } from "../project.js";
import type { Display } from "./display.js";
import { LiveText, type Wishes } from "./live-text.js";
import { SharedFile } from "./shared-files.js";

/** What a showing asks of its element. */
export interface Owner {
  element: HTMLElement;
  display: Display;
  wishes(): Wishes;
  /** The file has loaded, and its player is there to be set up. */
  onLoad(player: Player): void;
  onError(error: unknown): void;
}

/** One file and scene in an element, from when that asks for it until it lets it go. */
export class Showing {
  readonly src: string;
  readonly scene: string | null;
  /** It also settles if the showing is closed first. */
  readonly loaded: Promise<void>;
  /** These two are null until the file has loaded, and once it is closed. */
  view: CanvasView | null = null;
  project: Project | null = null;
  readonly #owner: Owner;
  #file: SharedFile | null = null;
  #player: Player | null = null;
  #liveText: LiveText | null = null;
  #isClosed = false;
  /** Each ends a wait for a file or a font that nobody needs once this is closed. */
  readonly #waitEnders = new Set<() => void>();
  /** The text of the first bake, until that has been made. */
  #firstText: string | undefined;
  /** The time at which it was last left standing. */
  #posterTime: number | null = null;
  #warnings: string[] = [];

  constructor(src: string, scene: string | null, owner: Owner) {
    this.src = src;
    this.scene = scene;
    this.#owner = owner;
    this.loaded = this.#unlessClosed(this.#load()).catch((error) => {
      if (this.#isClosed) return;
      this.close();
      throw error;
    });
    this.loaded.catch(owner.onError);
  }

  /** Whether it stands at its first page because nothing has played it yet. */
  get isPoster(): boolean {
    return this.#player?.state === "paused" && this.#player.time === this.#posterTime;
  }

  /** Whether its first bake has failed on a text that the element no longer has. */
  get hasFailedOnOldText(): boolean {
    return this.#isClosed && this.#firstText !== undefined && this.#firstText !== this.#owner.wishes().content?.text;
  }

  /** Bakes what the element now says. */
  async update(): Promise<void> {
    if (this.view && this.#liveText) await this.#unlessClosed(this.#liveText.follow(this.#owner.wishes()));
  }

  standAtPoster(player: Player): void {
    this.#posterTime = player.baked.poster.time;
    player.seek(this.#posterTime);
  }

  close(): void {
    this.#isClosed = true;
    this.view?.free();
    this.#player?.free();
    this.#file?.release();
    this.view = null;
    this.project = null;
    this.#player = null;
    this.#file = null;
    for (const end of this.#waitEnders) end();
  }

  #unlessClosed(work: Promise<void>): Promise<void> {
    return new Promise((resolve, reject) => {
      this.#waitEnders.add(resolve);
      work.then(resolve, reject).finally(() => this.#waitEnders.delete(resolve));
    });
  }

  async #load(): Promise<void> {
    const url = await inFile(this.src, () => new URL(this.src, this.#owner.element.baseURI).href);
    if (this.#isClosed) return;
    this.#file = SharedFile.use(url);
    const opened = await this.#file.content;
    if (this.#isClosed) return;
    if (opened instanceof Baked) return this.#show(new Player(opened), opened.canvasSize);

    const animator = await inFile(url, () => Animator.create(opened, this.scene));
    if (this.#isClosed) return animator.free();
    this.#player = animator;
    const ownSize = animator.baked.canvasSize;
    this.#liveText = new LiveText(animator);
    const wishes = this.#owner.wishes();
    this.#firstText = wishes.content?.text;
    // The element has its size only once it is shown, so the text wraps to that later.
    await this.#liveText.follow({ ...wishes, size: null });
    this.#firstText = undefined;
    if (this.#isClosed) return;
    this.project = opened;
    this.#show(animator, ownSize);
  }

  #show(player: Player, size: [number, number]): void {
    const { element, display, onError } = this.#owner;
    this.#player = player;
    this.view = new CanvasView(display.canvas, player);
    player.addEventListener("baked", () => this.#describe(player));
    player.addEventListener("error", ({ error }) => onError(error));
    for (const type of TIMED_EVENTS) {
      player.addEventListener(type, ({ detail }) => {
        element.dispatchEvent(new CustomEvent(type, { detail, bubbles: true }));
      });
    }
    display.showCanvas(size);
    this.#describe(player);
    this.#owner.onLoad(player);
  }

  /** After each bake. */
  #describe(player: Player): void {
    if (this.isPoster) this.standAtPoster(player);
    this.#owner.display.setText(player.baked.readableText);
    const warnings = player instanceof Animator ? player.warnings : [];
    for (const warning of warnings) {
      if (!this.#warnings.includes(warning)) console.warn(`${this.src}: ${warning}`, this.#owner.element);
    }
    this.#warnings = warnings;
  }
}
