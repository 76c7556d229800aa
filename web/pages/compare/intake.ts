// Keeps cards in batches while more are being read. The browser stores them on another thread, which
// for 10,000 cards takes 2 s that would otherwise come after the reading.
import type { Machine } from "../../cards/machine.js";
import { type LabelClash, merge } from "../../cards/merge.js";
import { messageOf } from "../../view/dom.js";
import type { Added } from "./collection.js";

const BATCH = 500;

/** Stores machines that have no duplicates among them. Calls take effect in their order. */
export type Keep = (machines: Machine[]) => Promise<Added>;

export class Intake {
  /** How many cards were new, and how many were copies of one that was there. */
  readonly counts = { added: 0, duplicates: 0 };
  readonly clashes: LabelClash[] = [];
  /** Why some cards were not kept. */
  readonly refusals = new Set<string>();
  readonly #keep: Keep;
  #batch: Machine[] = [];
  #kept: Promise<unknown> = Promise.resolve();

  constructor(keep: Keep) {
    this.#keep = keep;
  }

  take(machine: Machine): void {
    if (this.#batch.push(machine) === BATCH) this.flush();
  }

  /** Resolves once every card that was taken is kept or refused. */
  flush(): Promise<unknown> {
    const copies = this.#batch.splice(0);
    const keep = async () => {
      const merged = merge(copies);
      const { count, clashes } = await this.#keep(merged.machines);
      this.counts.added += count;
      this.counts.duplicates += copies.length - count;
      this.clashes.push(...merged.clashes, ...clashes);
    };
    this.#kept = this.#kept.then(keep).catch((error) => this.refusals.add(messageOf(error)));
    return this.#kept;
  }
}
