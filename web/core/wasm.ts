// One instance of core.wasm. The module is compiled once for all instances, and an instance's
// memory is freed when nothing refers to it.
import bytes from "../../dist/wasm/core.wasm";
import { readLandmarks } from "../generated/records.js";
import { FAULTS, NO_MEMORY, SCENES, type Settings } from "../generated/schema.js";
import { InputError } from "./errors.js";
import { instantiateWithHeap, type WithHeap } from "./instantiate.js";
import { allowed, KEYS, type Key, toNumber } from "./settings.js";

type CoreCall =
  | "exchange"
  | "check"
  | "create"
  | "destroy"
  | "rewind"
  | "schedule"
  | "offer_frame"
  | "recording"
  | "advance"
  | "next_frame"
  | "read"
  | "hash"
  | "recent"
  | "series"
  | "long_frame"
  | "landmarks"
  | "exact"
  | "plot"
  | "display_frame";

type Exports = WithHeap<`core_${CoreCall}`>;

/** A scene's start and sizes. `c_src/scenes/scene.h` says what each is. */
export type Landmarks = ReturnType<typeof readLandmarks>;

function start(): Exports {
  try {
    return instantiateWithHeap(bytes);
  } catch (cause) {
    if (cause instanceof RangeError) throw cause;
    throw new Error(
      "Timestep Lab needs WebAssembly with SIMD, which this browser lacks or this page forbids.",
      { cause },
    );
  }
}

export class Core {
  readonly call: Exports;
  /** The index in `numbers` of the array through which C takes arguments and gives answers. */
  readonly exchange: number;
  #numbers = new Float64Array(0);

  constructor() {
    this.call = start();
    this.exchange = this.call.core_exchange() / 8;
  }

  /** The instance's whole memory. Any call may grow it, which empties older views, so keep none. */
  get numbers(): Float64Array {
    if (this.#numbers.length === 0) this.#numbers = new Float64Array(this.call.memory.buffer);
    return this.#numbers;
  }

  answer(index: number): number {
    return this.numbers[this.exchange + index] as number;
  }

  allocate(bytes: number): number {
    // A size that does not fit in 32 bits would wrap round to a small one.
    const address = bytes >= 0 && bytes < 2 ** 31 && this.call.tsl_allocate(bytes);
    if (!address) throw new InputError(NO_MEMORY);
    return address;
  }

  putSettings(settings: Settings): void {
    const { numbers, exchange } = this;
    KEYS.forEach((key, index) => {
      numbers[exchange + index] = toNumber(key, settings[key]);
    });
  }

  /** Throws if the core would refuse these settings, without building a lane. */
  check(settings: Settings, frames = 0): void {
    this.putSettings(settings);
    this.call.core_check(frames);
    this.throwIfFault();
  }

  landmarks(settings: Settings): Landmarks {
    this.putSettings(settings);
    return readLandmarks(this.numbers, this.call.core_landmarks());
  }

  throwIfFault(): void {
    const message = FAULTS[this.answer(0)];
    if (!message) return;
    const key = KEYS[this.answer(1)] as Key;
    const crowds = Object.entries(SCENES).filter(([, scene]) => scene.uses.includes("bodies"));
    const words: Record<string, string | number> = {
      key,
      allowed: allowed(key),
      value: this.answer(2),
      limit: this.answer(3),
      crowds: crowds.map(([name]) => name).join(", "),
    };
    throw new InputError(message.replace(/{(\w+)}/g, (_, name: string) => `${words[name]}`));
  }
}

let shared: Core | undefined;

/** One instance for all runs that are small and are destroyed when they end. */
export function sharedCore(): Core {
  shared ??= new Core();
  return shared;
}
