// A handle on one lane in the core.
import { readLongFrame } from "../generated/records.js";
import { EVENTS, type Reading, SCENES, type Settings } from "../generated/schema.js";
import { InputError, mustBeOneOf } from "./errors.js";
import { decodeReading, type Field, OFFSETS } from "./reading.js";
import { type Options, resolve } from "./settings.js";
import type { Core } from "./wasm.js";

/** A hitch or a hidden gap of `value` ms, or the keys held from now: 1 left, 2 right, 4 jump. */
export interface LaneEvent {
  seconds: number;
  kind: (typeof EVENTS)[number];
  value: number;
}

export type LongFrame = ReturnType<typeof readLongFrame>;

export interface Point {
  x: number;
  y: number;
}

/** The part of a scene to draw: left, right, bottom, top. */
export type Bounds = [left: number, right: number, bottom: number, top: number];

/** How many body steps one call into the core may take: a few ms of work. */
export const SLICE_OF_WORK = 4e6;

// Frees a lane that was dropped without destroy(), as by a generator that is never finished.
const dropped = new FinalizationRegistry<[Core, number]>(([core, address]) => {
  core.call.core_destroy(address);
});

export class Lane {
  readonly settings: Settings;
  readonly #core: Core;
  #address: number;

  /** A watched lane keeps its history. Throws an InputError if the core refuses the options. */
  constructor(core: Core, options: Options, isWatched = false) {
    this.#core = core;
    this.settings = resolve(options);
    const frames = (this.settings.display === "recorded" && options.frames) || [];
    core.putSettings(this.settings);
    const recording = frames.length && core.allocate(8 * frames.length);
    core.numbers.set(frames, recording / 8);
    this.#address = core.call.core_create(recording, frames.length, +isWatched);
    core.call.tsl_release(recording);
    core.throwIfFault();
    dropped.register(this, [core, this.#address], this);
  }

  get address(): number {
    if (!this.#address) throw new Error("This lane has been destroyed.");
    return this.#address;
  }

  destroy(): void {
    dropped.unregister(this);
    this.#core.call.core_destroy(this.#address);
    this.#address = 0;
  }

  rewind(): void {
    this.#core.call.core_rewind(this.address);
  }

  schedule({ seconds, kind, value }: LaneEvent): void {
    if (!EVENTS.includes(kind)) {
      throw new InputError(mustBeOneOf("an event", EVENTS, kind));
    }
    this.#core.call.core_schedule(this.address, seconds, EVENTS.indexOf(kind), value);
    this.#core.throwIfFault();
  }

  /** Tells a `screen` lane how long the latest real frame was. */
  offerFrame(ms: number): void {
    this.#core.call.core_offer_frame(this.address, ms);
  }

  /** The frame lengths, in ms, that a `screen` lane has taken. */
  recording(): Float64Array {
    const start = this.#core.call.core_recording(this.address) / 8;
    return this.#core.numbers.slice(start, start + this.#core.answer(0));
  }

  /** Runs the frames that end by `seconds`. False if the budget ran out first: call again. */
  advance(seconds: number, budget = Infinity): boolean {
    return this.#core.call.core_advance(this.address, seconds, budget) > 0;
  }

  /** False when there are no more frames. */
  nextFrame(): boolean {
    return this.#core.call.core_next_frame(this.address) > 0;
  }

  read(): Reading {
    this.#core.call.core_read(this.address);
    const { dimensions } = SCENES[this.settings.scene];
    return decodeReading(this.#core.numbers, this.#core.exchange, dimensions);
  }

  hash(): string {
    this.#core.call.core_hash(this.address);
    return [0, 1].map((half) => this.#core.answer(half).toString(16).padStart(8, "0")).join("");
  }

  /** One number from `age` frames ago; NaN if that frame is not remembered. */
  recent(field: Field, age = 0, axis = 0): number {
    const address = this.#core.call.core_recent(this.address, age);
    return address ? (this.#core.numbers[address / 8 + OFFSETS[field] + axis] as number) : NaN;
  }

  /** A field against time over the whole run, thinned to its highs and lows. */
  series(field: Field, axis = 0): Point[] {
    const core = this.#core;
    const length = core.call.core_series(this.address, OFFSETS[field] + axis);
    return Array.from({ length }, (_, i) => ({ x: core.answer(2 * i), y: core.answer(2 * i + 1) }));
  }

  exactAt(seconds: number): Point {
    this.#core.call.core_exact(this.address, seconds);
    return { x: this.#core.answer(0), y: this.#core.answer(1) };
  }

  /** What the loop did with the latest long frame, if a watched lane has had one. */
  longFrame(): LongFrame | undefined {
    const frame = readLongFrame(this.#core.numbers, this.#core.call.core_long_frame(this.address));
    return frame.rawMs > 0 ? frame : undefined;
  }

  /** Hands `use` the crowd as RGBA pixels of one colour (0xBBGGRR), valid during the call only. */
  plotCrowd(
    bounds: Bounds,
    colour: number,
    [width, height]: [number, number],
    use: (pixels: Uint8ClampedArray<ArrayBuffer>) => void,
  ): void {
    const { call } = this.#core;
    const pixels = this.#core.allocate(4 * width * height);
    try {
      call.core_plot(this.address, ...bounds, colour, pixels, width, height);
      use(new Uint8ClampedArray(call.memory.buffer, pixels, 4 * width * height));
    } finally {
      call.tsl_release(pixels);
    }
  }
}
