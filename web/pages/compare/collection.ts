// The cards that are kept in this browser, as every one of its tabs sees them.
import { cardFromFragment, cardToFragment } from "../../cards/card.js";
import { checkCount, machineIn } from "../../cards/find.js";
import type { Machine } from "../../cards/machine.js";
import { type LabelClash, settleLabel } from "../../cards/merge.js";
import { type Control, finish } from "../../core/run.js";
import { toBase64Url } from "../../text/sealed-text.js";
import { type CardRecord, CardStore, type Edit, UNCHANGED } from "./card-store.js";

const NOT_KEEPING = "This browser is not keeping cards between visits. Export any that you want.";

export interface Added {
  /** How many were new. */
  count: number;
  clashes: LabelClash[];
}

export interface CollectionHost {
  /** Another tab has changed the cards. */
  onChange(): void;
  onTrouble(trouble: unknown): void;
}

const withLabel = (record: CardRecord, label: string, isTyped: boolean): CardRecord => ({
  ...record,
  link: cardToFragment({ ...cardFromFragment(record.link), label }),
  isTyped,
});

export class Collection {
  /** Oldest first. A machine keeps its identity when its label changes. */
  machines = new Map<string, Machine>();
  /** The latest measurement made here. */
  own: Machine | undefined;
  readonly #store: CardStore;
  /** The link that each machine's card was read from. */
  readonly #links = new WeakMap<Machine, string>();
  #queue: Promise<unknown> = Promise.resolve();
  #lastAddedAt = 0;

  constructor({ onChange, onTrouble }: CollectionHost) {
    this.#store = new CardStore(
      (ids) => this.#edit(ids, UNCHANGED).then(onChange, onTrouble),
      () => onTrouble(NOT_KEEPING),
    );
    // A page that the Back button brings back from memory has heard nothing meanwhile.
    addEventListener("pageshow", (event) => event.persisted && this.load().then(onChange));
  }

  isOwn(id: string): boolean {
    return this.#store.records.get(id)?.isOwn ?? false;
  }

  async load(control?: Control): Promise<void> {
    await this.#edit(await this.#store.ids(), UNCHANGED, { control });
  }

  /** `machines` has no duplicates. */
  async add(machines: Machine[], isOwn = false): Promise<Added> {
    checkCount(this.machines.size + machines.filter(({ id }) => !this.machines.has(id)).length);
    const offered = new Map(machines.map((machine) => [machine.id, machine]));
    const added = new Set<string>();
    const clashes: LabelClash[] = [];
    // Fractions of a millisecond keep the cards in the order in which they came.
    const now = Math.max(Date.now(), this.#lastAddedAt + 1);
    this.#lastAddedAt = now;
    const times = new Map(machines.map(({ id }, at) => [id, now + at / machines.length]));
    const edit: Edit = (old, id) => {
      const { card } = offered.get(id) as Machine;
      if (!old) {
        added.add(id);
        return { link: cardToFragment(card), addedAt: times.get(id) as number, isOwn };
      }
      const oldLabel = cardFromFragment(old.link).label;
      // A record from release 0.1.0 does not say, but a card measured here was labelled here.
      const label = settleLabel(oldLabel, card.label, clashes, old.isTyped ?? old.isOwn);
      return label === oldLabel ? old : withLabel(old, label, false);
    };
    await this.#edit([...offered.keys()], edit, { examined: offered });
    return { count: added.size, clashes };
  }

  /** Does nothing to a card that another tab has just removed. */
  rename({ id }: Machine, label: string): Promise<void> {
    return this.#edit([id], (old) => old && withLabel(old, label, true));
  }

  /** Resolves to a function that brings them back as they were. */
  async remove(machines: Machine[]): Promise<() => Promise<void>> {
    const examined = new Map(machines.map((machine) => [machine.id, machine]));
    const ids = [...examined.keys()];
    const removed = new Map<string, CardRecord | undefined>();
    await this.#edit(ids, (old, id) => void removed.set(id, old));
    return () => this.#edit(ids, (old, id) => old ?? removed.get(id), { examined });
  }

  /** The secret that shows a collector who sent this card. It is stored before it is used. */
  async keyOf({ id }: Machine): Promise<string | undefined> {
    const key = toBase64Url(crypto.getRandomValues(new Uint8Array(16)));
    await this.#edit([id], (old) => (old && !old.key ? { ...old, key } : old));
    return this.#store.records.get(id)?.key;
  }

  /** Edits take turns. `examined` has machines that need not be worked out from their links again. */
  #edit(
    ids: string[],
    edit: Edit,
    { examined, control }: { examined?: Map<string, Machine>; control?: Control } = {},
  ): Promise<void> {
    const done = this.#queue.then(async () => {
      await this.#store.edit(ids, edit);
      await finish(this.#followRecords(examined), control);
    });
    this.#queue = done.catch(() => {});
    return done;
  }

  /** Sliced work that makes `machines` agree with the store's records. */
  *#followRecords(examined?: Map<string, Machine>): Generator<number, void> {
    const records = [...this.#store.records].sort(([, a], [, b]) => a.addedAt - b.addedAt);
    const machines = new Map<string, Machine>();
    for (const [id, { link }] of records) {
      // A card that this release cannot read stays in the store for one that can.
      const machine = this.machines.get(id) ?? examined?.get(id) ?? machineIn(link);
      if (!machine) continue;
      machines.set(id, machine);
      if (this.#links.get(machine) === link) continue;
      machine.card = cardFromFragment(link);
      this.#links.set(machine, link);
      yield machines.size / records.length;
    }
    this.machines = machines;
    this.own = [...machines.values()].findLast(({ id }) => this.isOwn(id));
  }
}
