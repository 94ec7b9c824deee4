// Keeps a canvas sharp and moving, and lets it sleep while it is off screen or still.

/** What a loop shows. */
export interface Subject {
  tick(seconds: number): void;
  /** Gives whether the frame differs from the last. Unless `isForced`, it paints only then. */
  paint(context: CanvasRenderingContext2D, isForced: boolean): boolean;
  /** Whether ticks would change nothing. */
  isAtRest(): boolean;
  /** Is told why the loop has stopped. */
  fail(error: unknown): void;
}

/** A longer gap between frames is a hidden tab, whose time is not to be caught up with. */
const LONGEST_STEP = 0.25;
/** Browsers refuse a canvas that is much larger. */
const LONGEST_SIDE = 8192;

/** One animation frame serves all loops. */
const awakeLoops = new Set<CanvasLoop>();
let isFrameRequested = false;

function requestFrame(): void {
  if (isFrameRequested || awakeLoops.size === 0) return;
  isFrameRequested = true;
  requestAnimationFrame((now) => {
    isFrameRequested = false;
    for (const loop of [...awakeLoops]) loop.step(now / 1000);
    requestFrame();
  });
}

export class CanvasLoop {
  readonly #context: CanvasRenderingContext2D;
  readonly #subject: Subject;
  readonly #observers: (ResizeObserver | IntersectionObserver)[];
  readonly #stopping = new AbortController();
  /** In CSS pixels. */
  #box = { width: 0, height: 0 };
  #isOnScreen = false;
  /** Null after a sleep. */
  #lastStep: number | null = null;
  #isWiped = true;

  constructor(canvas: HTMLCanvasElement, subject: Subject) {
    const context = canvas.getContext("2d");
    if (!context) throw new Error("this canvas has a context that is not 2D; give Kinetype a canvas of its own");
    this.#context = context;
    this.#subject = subject;
    this.#observers = [
      new ResizeObserver(([entry]) => {
        this.#box = entry.contentRect;
        this.wake();
      }),
      new IntersectionObserver((entries) => {
        this.#isOnScreen = entries[entries.length - 1].isIntersecting;
        if (this.#isOnScreen) this.wake();
        else this.#sleep();
      }),
    ];
    for (const observer of this.#observers) observer.observe(canvas);
    canvas.addEventListener("contextrestored", () => this.#repaint(), { signal: this.#stopping.signal });
    this.#watchPixelRatio();
  }

  wake(): void {
    if (!this.#isOnScreen) return;
    awakeLoops.add(this);
    requestFrame();
  }

  stop(): void {
    for (const observer of this.#observers) observer.disconnect();
    this.#stopping.abort();
    this.#isOnScreen = false;
    this.#sleep();
  }

  /** @param now In seconds. */
  step(now: number): void {
    // A listener may stop any loop, and this one too during its tick.
    if (!this.#isOnScreen) return;
    const seconds = Math.min(now - (this.#lastStep ?? now), LONGEST_STEP);
    this.#lastStep = now;
    try {
      this.#subject.tick(seconds);
      if (this.#isOnScreen && !this.#paint() && this.#subject.isAtRest()) this.#sleep();
    } catch (error) {
      this.stop();
      this.#subject.fail(error);
    }
  }

  /** It does not wait for the next frame, nor to be told the canvas's size. */
  paintNow(): void {
    this.#box = this.#context.canvas.getBoundingClientRect();
    this.#paint();
  }

  /** Gives whether the frame differs from the last. */
  #paint(): boolean {
    this.#fitPixels();
    const isForced = this.#isWiped;
    this.#isWiped = false;
    return this.#subject.paint(this.#context, isForced);
  }

  #sleep(): void {
    awakeLoops.delete(this);
    this.#lastStep = null;
  }

  #repaint(): void {
    this.#isWiped = true;
    this.wake();
  }

  /** Gives the canvas one pixel for each of the screen's. */
  #fitPixels(): void {
    const { canvas } = this.#context;
    const box = this.#box;
    const ratio = Math.min(devicePixelRatio, LONGEST_SIDE / Math.max(box.width, box.height));
    const width = Math.round(box.width * ratio);
    const height = Math.round(box.height * ratio);
    if (width === 0 || height === 0 || (canvas.width === width && canvas.height === height)) return;
    const shownWidth = canvas.clientWidth;
    canvas.width = width;
    canvas.height = height;
    this.#isWiped = true;
    // A canvas that no style gives a size is as large as its pixels, and would grow without end.
    if (Math.abs(canvas.clientWidth - shownWidth) > 1) canvas.style.width = `${box.width}px`;
  }

  /** The ratio changes with the zoom, and when the window moves to another screen. */
  #watchPixelRatio(): void {
    const changed = () => {
      this.wake();
      this.#watchPixelRatio();
    };
    const present = matchMedia(`(resolution: ${devicePixelRatio}dppx)`);
    present.addEventListener("change", changed, { once: true, signal: this.#stopping.signal });
  }
}

export const REDUCED_MOTION = "(prefers-reduced-motion: reduce)";
