// Gathers what each site does in a frame, and hands that to the tallies in C when the frame ends.
//
// Only state counts: a write that goes on from an earlier frame, and that a later one goes on from.
// Sums, loop counters and scratch vectors start afresh in each frame, and so drop out. Values are followed by
// name and value, not by object, so closures, private fields and typed arrays are all alike.
import type { Tallies } from "../messages.js";
import type { Listener } from "../site.js";
import { newProbeWasm } from "../wasm.js";

/** A site that writes more often than this in a frame is sampled, so 10,000 objects cost little. */
export const MOST_WRITES = 64;

/** How many of one value's writes in a frame are looked back over. */
const LONGEST_SEARCH = 12;

/** Objects die, and values are clamped, so only this share of a site's writes need live on.
 * Once may be chance. */
const CONTINUED_SHARE = 0.25;

/** One write of this frame, linked to the write before it of the same value. */
interface Link {
  site: Sampler;
  amount: number;
  from: number;
  isCarried: boolean;
  earlier: Link | undefined;
  /** The sites that changed this value in the frame before. */
  movers: Sampler[];
}

/** The latest writes to everything of one name, by the value that each left. */
interface Slot {
  frame: number;
  latest: number;
  now: Map<number, Link>;
  before: Map<number, Link>;
}

const wasm = newProbeWasm();
const TALLY_LENGTH = wasm.call.probe_tally_length();
const slots = new Map<string, Slot>();
const tallies = new Map<number, number>();
let ran: Sampler[] = [];
let frame = 0;

/** Lists that were empty when this frame first pushed to them, such as a list of things to draw. */
export const rebuilt = new Set<string | undefined>();

/** How many writes have been followed so far. */
export let followed = 0;

/** Single precision, so that a value survives a Float32Array, or degrees kept as radians. */
const keyOf = (value: number) => (Math.abs(value) < 1e-9 ? 0 : Math.fround(value));

function slotNamed(name: string): Slot {
  let slot = slots.get(name);
  if (!slot) {
    slot = { frame, latest: NaN, now: new Map(), before: new Map() };
    slots.set(name, slot);
  } else if (slot.frame !== frame) {
    Object.assign(slot, { frame, before: slot.now, now: new Map() });
  }
  return slot;
}

function historyOf(latest: Link | undefined): Link[] {
  const links: Link[] = [];
  for (let link = latest; link && links.length < LONGEST_SEARCH; link = link.earlier)
    links.push(link);
  return links;
}

/** The value that was last written under this name. */
export const latestIn = (name: string): number => slotNamed(name).latest;

export class Sampler {
  /** What the hooks inside a write have seen so far. */
  operand = NaN;
  factor = NaN;
  rounded = NaN;
  /** The first value that it left in the latest frame where it ran. */
  to = NaN;
  calls = 0;

  /** In all frames: its writes that went on from earlier state, and those that were gone on from. */
  #carried = 0;
  #continued = 0;
  #starts = new Set<number>();
  #lastStarts = new Set<number>();
  #from = NaN;
  #amount = 0;
  #writes = 0;
  #objects = 0;
  #newcomers = 0;
  #bias = 0;
  #error = 0;
  #low = Infinity;
  #high = -Infinity;

  constructor(
    readonly id: number,
    readonly listener: Listener,
  ) {}

  /** Counts a call, and returns whether it is among those that are looked at. */
  admits(): boolean {
    if (this.calls++ === 0) {
      ran.push(this);
      this.to = this.#from = NaN;
      if (this.#starts.size > 0) [this.#lastStarts, this.#starts] = [this.#starts, new Set()];
    }
    return this.calls <= MOST_WRITES;
  }

  /** For a site with no value to follow. However often it runs, it is one thing that does. */
  count(amount: number): void {
    this.#amount += amount;
    this.#writes++;
    this.#objects = 1;
    this.to = this.#low = this.#high = amount;
  }

  /** Follows one write. `bias` is what rounding added to the amount. */
  write(name: string, from: number, to: number, amount: number, bias = 0): void {
    followed++;
    if (Number.isNaN(this.to)) [this.#from, this.to] = [from, to];
    const slot = slotNamed(name);
    const { now, before } = slot;
    slot.latest = to;
    const [fromKey, toKey] = [keyOf(from), keyOf(to)];
    const earlier = now.get(fromKey);
    // A clamp that changed nothing has no part in the value's history.
    if (earlier && from === to && this.listener.form !== "round") return;
    if (earlier && earlier.from === toKey && fromKey !== toKey) {
      // `y += 1; test(); y -= 1` is no movement.
      earlier.site.#amount -= earlier.amount;
      if (earlier.site.#amount < 1e-9 * earlier.amount) earlier.site.#amount = 0;
      now.set(toKey, earlier.earlier ?? { ...earlier, amount: 0, from: NaN });
      return;
    }
    // A write that starts where it did in the last frame is a sum done afresh, and zero, where most
    // sums start, is always somebody's value. Rounding is the exception: it can hold a value still.
    // A value at rest also starts where it did, and its next move must still count.
    if (fromKey !== toKey) this.#starts.add(fromKey);
    const isAfresh =
      (fromKey === 0 || this.#lastStarts.has(fromKey)) && this.listener.form !== "round";
    const left = earlier || isAfresh ? undefined : before.get(fromKey);
    const movers = earlier?.movers ?? [];
    for (const link of historyOf(left)) {
      link.site.#continued++;
      if (link.amount > 0) movers.push(link.site);
    }
    const isCarried = !isAfresh && (earlier ? earlier.isCarried : left !== undefined);
    // `aim.copy(hero); aim.add(offset)` starts from state too, but no later frame goes on from it.
    const counts =
      isCarried && amount > 0 && this.#continued > 1 + CONTINUED_SHARE * ++this.#carried;
    // What arrives second at a value was worked out from the first, as a matrix is from a position.
    if (fromKey === toKey || !now.get(toKey)?.isCarried)
      now.set(toKey, {
        site: this,
        amount: counts ? amount : 0,
        from: fromKey,
        isCarried,
        earlier,
        movers,
      });
    if (!counts) return;
    if (!historyOf(earlier).some(({ site }) => site === this)) {
      this.#objects++;
      this.#newcomers += Number(!movers.includes(this));
    }
    this.#writes++;
    this.#amount += amount;
    this.#bias += bias;
    this.#error += Math.abs(bias);
    this.#low = Math.min(this.#low, to);
    this.#high = Math.max(this.#high, to);
  }

  flush(): void {
    // Writes past the sample are of more objects, or else more steps of the same ones.
    const all = this.#writes > this.#objects ? Math.max(1, this.calls / MOST_WRITES) : 1;
    const tally = tallies.get(this.id) ?? wasm.store(new Float64Array(TALLY_LENGTH));
    tallies.set(this.id, tally);
    // biome-ignore format: one sample, in the order of tsl_sample
    wasm.call.probe_add(tally, all * this.#amount, this.#writes, this.#objects, all * this.#bias, all * this.#error, this.#low, this.#high, this.#from, this.to, this.#newcomers);
    this.calls = this.#amount = this.#writes = this.#objects = this.#newcomers = 0;
    this.#bias = this.#error = 0;
    [this.#low, this.#high] = [Infinity, -Infinity];
  }
}

export function endFrame(seconds: number, hasInput: boolean): void {
  wasm.call.probe_begin_frame(seconds, Number(hasInput));
  for (const site of ran) site.flush();
  ran = [];
  rebuilt.clear();
  frame++;
}

export const exportTallies = (): Tallies =>
  [...tallies]
    .filter(([id]) => id >= 0)
    .map(([id, address]) => [
      id,
      wasm.read((all, at) => [...all.subarray(at / 8, at / 8 + TALLY_LENGTH)], address),
    ]);

export function importTallies(earlier: Tallies, frames: number, seconds: number): void {
  wasm.call.probe_resume(frames, seconds);
  for (const [id, tally] of earlier) tallies.set(id, wasm.store(tally));
}
