// The visitor's games, and their edits to the samples, in IndexedDB. All tabs share them.
import { createStore, del, entries, set, type UseStore } from "idb-keyval";
import { SAMPLES } from "./samples.js";

export interface Draft {
  text: string;
  /** Whether it is still just as in the file that it came from, so that it is not the only copy. */
  isOnDisk?: boolean;
}

/** A game's id is a sample's, such as "racer", or the name of the visitor's file. */
export const fileNameOf = (id: string): string => (SAMPLES.has(id) ? `${id}.html` : id);

export class Drafts {
  readonly #drafts = new Map<string, Draft>();
  readonly #unsaved = new Set<string>();
  readonly #otherTabs = new BroadcastChannel("timestep-lab-drafts");
  #database: UseStore | undefined;
  #isSaving = false;

  /** Hears the id of a draft that another tab has changed or removed. */
  onChangeElsewhere = (_id: string): void => {};
  /** Hears whether each attempt to save worked. */
  onSave = (_isKept: boolean): void => {};

  async load(): Promise<void> {
    this.#otherTabs.onmessage = ({ data: [id, draft] }) => {
      this.#remember(id, draft);
      this.onChangeElsewhere(id);
    };
    addEventListener("beforeunload", (event) => this.#unsaved.size > 0 && event.preventDefault());
    try {
      this.#database = createStore("timestep-lab-games", "drafts");
      for (const [id, draft] of await entries<string, Draft>(this.#database))
        this.#remember(id, draft);
    } catch {
      // The page works without storage. The first edit then fails to save, and says so.
    }
  }

  get ownIds(): string[] {
    return [...this.#drafts.keys()].filter((id) => !SAMPLES.has(id)).sort();
  }

  get(id: string): Draft | undefined {
    return this.#drafts.get(id);
  }

  textOf(id: string): string | undefined {
    return (this.#drafts.get(id) ?? SAMPLES.get(id))?.text;
  }

  /** An id for a new game: `name`, or "name-2.html" and so on if a draft would be lost. */
  freeId(name: string, isFile = false): string {
    for (let id = name, copy = 2; ; id = name.replace(/(?=\.\w+$)/, `-${copy++}`)) {
      const old = this.#drafts.get(id);
      if (!old?.text || (isFile && old.isOnDisk)) return id;
    }
  }

  /** Keeps a draft, or with none removes it. A sample that is as it began needs no draft. */
  put(id: string, draft?: Draft): void {
    this.#remember(id, draft?.text === SAMPLES.get(id)?.text ? undefined : draft);
    this.#unsaved.add(id);
    if (!this.#isSaving) void this.#save();
  }

  #remember(id: string, draft?: Draft): void {
    if (draft) this.#drafts.set(id, draft);
    else this.#drafts.delete(id);
  }

  /** Saves at once, one write at a time. Keys that are typed during a write go into the next. */
  async #save(): Promise<void> {
    this.#isSaving = true;
    try {
      for (const id of this.#unsaved) {
        const draft = this.#drafts.get(id);
        await (draft ? set(id, draft, this.#database) : del(id, this.#database));
        this.#otherTabs.postMessage([id, draft]);
        this.#unsaved.delete(id);
        if (this.#drafts.get(id) !== draft) this.#unsaved.add(id);
      }
    } catch {
      // What failed stays unsaved, so the next edit tries again and leaving the page asks first.
    }
    this.#isSaving = false;
    this.onSave(this.#unsaved.size === 0);
  }
}
