// The visitor's cards, kept in IndexedDB one to a key, so that two tabs never undo each other.
import { createStore, delMany, setMany, values } from "idb-keyval";
import { cardFromText, cardToFragment } from "../../cards/card.js";
import { merge } from "../../cards/find.js";
import { examine, type Machine } from "../../cards/machine.js";
import { InputError } from "../../core/errors.js";
import { type Control, finish } from "../../core/run.js";

interface Stored {
  /** A link's fragment, which carries its own version. */
  link: string;
  addedAt: number;
  /** Whether it was measured in this browser. */
  isOwn: boolean;
}

const WRITES_A_TURN = 500;

/** A card that this release cannot read stays in the store for one that can. */
function machineIn(link: string): Machine | undefined {
  try {
    return examine(cardFromText(link.replace("#card=", "")));
  } catch (error) {
    if (error instanceof InputError) return undefined;
    throw error;
  }
}

export class Collection {
  /** Oldest first. */
  readonly machines = new Map<string, Machine>();
  readonly #facts = new Map<string, Omit<Stored, "link">>();
  readonly #onTrouble: (message: string) => void;
  /** Changes reach the store in the order in which they were made. */
  #stored: Promise<void> = Promise.resolve();
  #store: ReturnType<typeof createStore> | undefined;

  constructor(onTrouble: (message: string) => void) {
    this.#onTrouble = onTrouble;
  }

  isOwn(id: string): boolean {
    return this.#facts.get(id)?.isOwn ?? false;
  }

  /** The latest measurement made here. */
  get own(): Machine | undefined {
    return [...this.machines.values()].findLast(({ id }) => this.isOwn(id));
  }

  async load(control: Control): Promise<void> {
    let all: Stored[] = [];
    await this.#withStore(async () => {
      this.#store = createStore("timestep-lab", "cards");
      all = await values<Stored>(this.#store);
    });
    await finish(this.#examine(all.sort((a, b) => a.addedAt - b.addedAt)), control);
  }

  /** Returns how many were new. */
  add(machines: Machine[], isOwn = false): number {
    const before = this.machines.size;
    const changed = merge(this.machines, machines);
    for (const [at, { id }] of changed.entries()) {
      const addedAt = Date.now() + at / changed.length;
      if (!this.#facts.has(id)) this.#facts.set(id, { addedAt, isOwn });
    }
    this.#save(changed);
    return this.machines.size - before;
  }

  rename(machine: Machine, label: string): void {
    machine.card = { ...machine.card, label };
    this.#save([machine]);
  }

  /** What is known of each is remembered, so adding them again undoes this. */
  remove(machines: Machine[]): void {
    const ids = machines.map(({ id }) => id);
    for (const id of ids) this.machines.delete(id);
    this.#withStore(() => delMany(ids, this.#store));
  }

  *#examine(all: Stored[]): Generator<number, void> {
    for (const [at, { link, ...facts }] of all.entries()) {
      const machine = machineIn(link);
      if (machine) {
        this.machines.set(machine.id, machine);
        this.#facts.set(machine.id, facts);
      }
      yield at / all.length;
    }
  }

  #save(machines: Machine[]): void {
    const entry = ({ id, card }: Machine): [string, unknown] => [
      id,
      { link: cardToFragment(card), ...this.#facts.get(id) },
    ];
    for (let at = 0; at < machines.length; at += WRITES_A_TURN) {
      this.#withStore(() =>
        setMany(machines.slice(at, at + WRITES_A_TURN).map(entry), this.#store),
      );
    }
  }

  #withStore(work: () => Promise<void>): Promise<void> {
    this.#stored = this.#stored.then(work).catch(() => {
      this.#onTrouble(
        "This browser is not keeping cards between visits. Export any that you want.",
      );
    });
    return this.#stored;
  }
}
