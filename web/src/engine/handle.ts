import type { Argument, Engine } from "./engine.js";
import type { Reply } from "./reply.js";

const forgotten = new FinalizationRegistry<() => void>((free) => free());

function freeIn(engine: Engine, number: number): void {
  if (!engine.isBroken) engine.call("free", number);
}

/** Something in an engine's memory. If nobody frees it, it goes when this is collected. */
export class Handle {
  readonly engine: Engine;
  #number: number | null;

  /** Makes a call that replies with a handle. */
  constructor(engine: Engine, name: string, maker: Handle | null, ...values: Argument[]) {
    this.engine = engine;
    this.#number = engine.call(name, maker?.number ?? 0, ...values).number();
    forgotten.register(this, freeIn.bind(null, engine, this.#number), this);
  }

  get isFreed(): boolean {
    return this.#number === null;
  }

  get number(): number {
    if (this.#number === null) throw new Error("this has been freed; make or load it again");
    return this.#number;
  }

  call(name: string, ...values: Argument[]): Reply {
    return this.engine.call(name, this.number, ...values);
  }

  make(name: string, ...values: Argument[]): Handle {
    return new Handle(this.engine, name, this, ...values);
  }

  free(): void {
    if (this.#number === null) return;
    forgotten.unregister(this);
    freeIn(this.engine, this.#number);
    this.#number = null;
  }
}
