// Card records in IndexedDB, which all of this site's tabs share. A change is worked out inside a
// transaction, from the record as it is stored, so no tab can write back what it read earlier.
import { createStore, keys, promisifyRequest, type UseStore } from "idb-keyval";

export interface CardRecord {
  /** The card's link from its #, which carries its own version. */
  link: string;
  addedAt: number;
  /** Whether it was measured in this browser. */
  isOwn: boolean;
  /** Whether its label was typed in this browser. */
  isTyped?: boolean;
  /** The secret with which it was sent to a collector. */
  key?: string;
}

/** Returns the record to keep under `id`: `old` itself for no change, or nothing to delete it. */
export type Edit = (old: CardRecord | undefined, id: string) => CardRecord | undefined;

export const UNCHANGED: Edit = (old) => old;

/** A transaction of 500 records holds the page for a few tens of ms. */
const BATCH = 500;

export class CardStore {
  /** Each record as this tab last saw it. If the browser stores nothing, these are the only copy. */
  readonly records = new Map<string, CardRecord>();
  readonly #otherTabs = new BroadcastChannel("timestep-lab-cards");
  readonly #onFailure: () => void;
  #database: UseStore | undefined;
  #hasFailed = false;

  /** `onChange` is given the ids that another tab has changed. */
  constructor(onChange: (ids: string[]) => void, onFailure: () => void) {
    this.#otherTabs.onmessage = ({ data }) => onChange(data);
    this.#onFailure = onFailure;
  }

  /** The ids of every record that is stored, or was when this tab last looked. */
  async ids(): Promise<string[]> {
    if (this.#hasFailed) return [];
    try {
      this.#database ??= createStore("timestep-lab", "cards");
      return [...new Set([...this.records.keys(), ...(await keys<string>(this.#database))])];
    } catch {
      this.#fail();
      return [];
    }
  }

  /** Resolves once the changes are stored, and `records` has them. */
  async edit(ids: string[], edit: Edit): Promise<void> {
    const sorted = ids.toSorted();
    for (let at = 0; at < ids.length; at += BATCH) {
      const batch = sorted.slice(at, at + BATCH);
      const stored = await this.#editStored(batch, edit).catch(() => this.#fail());
      for (const id of batch) {
        const record = stored ? stored.get(id) : edit(this.records.get(id), id);
        if (record) this.records.set(id, record);
        else this.records.delete(id);
      }
    }
  }

  /** `ids` are sorted, so one range reads them all, which is much faster than a request for each. */
  async #editStored(ids: string[], edit: Edit) {
    return this.#database?.(edit === UNCHANGED ? "readonly" : "readwrite", async (store) => {
      const range = IDBKeyRange.bound(ids[0], ids.at(-1));
      const [storedIds, stored] = await Promise.all([
        promisifyRequest(store.getAllKeys(range)),
        promisifyRequest<CardRecord[]>(store.getAll(range)),
      ]);
      const before = new Map(storedIds.map((id, at) => [id, stored[at]]));
      const records = new Map(ids.map((id) => [id, edit(before.get(id), id)]));
      const changed = ids.filter((id) => records.get(id) !== before.get(id));
      for (const id of changed) {
        if (records.get(id)) store.put(records.get(id), id);
        else store.delete(id);
      }
      await promisifyRequest(store.transaction);
      if (changed.length > 0) this.#otherTabs.postMessage(changed);
      return records;
    });
  }

  /** The database is not asked again: it lacks this tab's cards, and would have them removed. */
  #fail(): undefined {
    [this.#database, this.#hasFailed] = [undefined, true];
    this.#onFailure();
  }
}
