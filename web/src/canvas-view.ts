import { CanvasLoop, REDUCED_MOTION } from "./canvas-loop.js";
import { errorEvent } from "./events.js";
import { asError } from "./loading/fetching.js";
import type { Player } from "./player.js";

/**
 * Plays a player on a canvas of your own, which CSS may give any size. It is sharp at any pixel ratio, follows the
 * visitor's wish for reduced motion, and sleeps while it is off screen or still. The player's clock sleeps with it.
 */
export class CanvasView {
  readonly canvas: HTMLCanvasElement;
  readonly player: Player;
  readonly #loop: CanvasLoop;
  readonly #reducedMotion = matchMedia(REDUCED_MOTION);
  readonly #followPlayer = () => (this.player.handle.isFreed ? this.free() : this.#loop.wake());
  readonly #followWish = () => {
    if (!this.player.handle.isFreed) this.player.setMotion(this.#reducedMotion.matches ? 0 : 1);
  };

  constructor(canvas: HTMLCanvasElement, player: Player) {
    this.canvas = canvas;
    this.player = player;
    const { handle } = player;
    this.#loop = new CanvasLoop(canvas, {
      tick: (seconds) => {
        if (!handle.isFreed) player.tick(seconds);
        // A listener may have freed it, too.
        if (handle.isFreed) this.free();
      },
      paint: (context, isForced) => player.painter.paint(context, isForced),
      isAtRest: () => player.isAtRest,
      fail: (error) => player.dispatchEvent(errorEvent(asError(error))),
    });
    player.watchers.add(this.#followPlayer);
    this.#reducedMotion.addEventListener("change", this.#followWish);
    if (this.#reducedMotion.matches) this.#followWish();
  }

  /** Where a pointer is on the scene's canvas, for `Player.glyphAt` and `linkAt`. */
  pointOf(pointer: { clientX: number; clientY: number }): [x: number, y: number] {
    const box = this.canvas.getBoundingClientRect();
    const [width, height] = this.player.baked.canvasSize;
    const scale = Math.min(box.width / width, box.height / height);
    const x = (pointer.clientX - box.left - box.width / 2) / scale + width / 2;
    const y = (pointer.clientY - box.top - box.height / 2) / scale + height / 2;
    return [x, y];
  }

  /** Lets go of the canvas and of the player, and frees neither. */
  free(): void {
    this.#loop.stop();
    this.player.watchers.delete(this.#followPlayer);
    this.#reducedMotion.removeEventListener("change", this.#followWish);
  }
}
