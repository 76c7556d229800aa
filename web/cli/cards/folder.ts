// A collector's cards. The files in its folder are the only record: what is in memory is read from
// them, so a restart loses nothing, and a file that is deleted or copied in by hand takes effect.
import { createHash } from "node:crypto";
import { mkdirSync, readdirSync, readFileSync, type Stats } from "node:fs";
import { rm } from "node:fs/promises";
import { join } from "node:path";
import { type Card, cardInFile, cardToFragment, cardToJson, fileStemOf } from "../../cards/card.js";
import { identify, type Measurement } from "../../cards/machine.js";
import { InputError } from "../../core/errors.js";
import { type Control, finish } from "../../core/run.js";
import { counted } from "../../text/counts.js";
import { note } from "../output.js";
import { HttpError } from "../server.js";
import { factsOf, reasonOf, writeDurably } from "./disk.js";
import { Feed } from "./feed.js";

/** A real card's file has 4 to 20 kB, and the largest possible about 200 kB. */
export const FOLDER_LIMITS = { cards: 10_000, bytes: 200e6, fileBytes: 1e6 };

/** The folder is looked at again after this long, or after ten times as long as the last look took. */
const LOOK_AGAIN_MS = 200;

interface CardFile {
  facts: Stats;
  /** Missing if the file holds no card. */
  measurement?: Measurement;
  withdraw?(): void;
}

const isSame = (a?: Stats, b?: Stats) =>
  a?.ino === b?.ino && a?.size === b?.size && a?.mtimeMs === b?.mtimeMs;

/** How the sender's file's name ends. Only the same secret key gives the same ending for a card. */
const endingOf = (id: string, key: string): string =>
  `-${createHash("sha256").update(`${id} ${key}`).digest("hex").slice(0, 16)}.json`;

export class CardFolder {
  readonly feed = new Feed();
  readonly #path: string;
  readonly #screen: (card: Card) => Card;
  /** By file name. */
  readonly #files = new Map<string, CardFile>();
  /** The latest write of each card that has one under way, by its id. */
  readonly #writing = new Map<string, Promise<unknown>>();
  /** The room that is set aside for files that are being written. */
  readonly #promised = { cards: 0, bytes: 0 };
  #looking: Promise<void> = Promise.resolve();
  #nextLookMs = 0;

  /** `screen` takes out of a file's card whatever must not be shown. */
  constructor(path: string, screen: (card: Card) => Card) {
    this.#path = path;
    this.#screen = screen;
  }

  get count(): number {
    return [...this.#files.values()].filter(({ measurement }) => measurement).length;
  }

  /** Brings the feed up to date. Unlike `fs.watch`, looking also works on a network drive. */
  refresh(control?: Control): Promise<void> {
    const startMs = performance.now();
    if (startMs < this.#nextLookMs) return this.#looking;
    this.#nextLookMs = Infinity;
    this.#looking = finish(this.#look(startMs), control);
    return this.#looking;
  }

  /** Resolves once the card is on disk, to whether it is new there. */
  add(measurement: Measurement, key: string): Promise<boolean> {
    const { id } = measurement;
    const store = () => this.#store(measurement, key);
    const written = (this.#writing.get(id) ?? Promise.resolve()).then(store, store);
    this.#writing.set(id, written);
    return written.finally(() => this.#writing.get(id) === written && this.#writing.delete(id));
  }

  async #store({ id, card }: Measurement, key: string): Promise<boolean> {
    const copies = () => [...this.#files].filter(([, { measurement }]) => measurement?.id === id);
    // A copy may have been deleted since the last look, and must not be counted on.
    for (const [name] of copies()) this.#read(name);
    const old = copies();
    if (old.some(([, { measurement }]) => measurement?.card.label === card.label)) return false;
    const ending = endingOf(id, key);
    if (old.some(([name]) => !name.endsWith(ending))) {
      throw new HttpError(409, "this card is here already, and only its sender can relabel it");
    }
    const name = fileStemOf(card) + ending;
    await this.#write(name, cardToJson(card), old.length === 0);
    for (const [oldName] of old.filter(([it]) => it !== name)) {
      await rm(join(this.#path, oldName), { force: true });
      this.#read(oldName);
    }
    return old.length === 0;
  }

  async #write(name: string, text: string, isNew: boolean): Promise<void> {
    const bytes = Buffer.byteLength(text);
    if (isNew) this.#checkRoomFor(bytes);
    this.#promised.cards++;
    this.#promised.bytes += bytes;
    try {
      mkdirSync(this.#path, { recursive: true });
      await writeDurably(join(this.#path, name), text);
      this.#read(name);
    } catch (error) {
      note(`cannot write a card to ${this.#path}: ${reasonOf(error)}`);
      throw new HttpError(507, "the collector could not write to its disk");
    } finally {
      this.#promised.cards--;
      this.#promised.bytes -= bytes;
    }
  }

  #checkRoomFor(newBytes: number): void {
    let { cards, bytes } = this.#promised;
    for (const { measurement, facts } of this.#files.values()) {
      if (measurement) [cards, bytes] = [cards + 1, bytes + facts.size];
    }
    if (cards < FOLDER_LIMITS.cards && bytes + newBytes <= FOLDER_LIMITS.bytes) return;
    const limits = `${counted(FOLDER_LIMITS.cards, "card")} or ${FOLDER_LIMITS.bytes / 1e6} MB`;
    throw new HttpError(507, `the gallery is full; it holds ${limits}`);
  }

  /** Sliced work for `finish`. Reads the files that changed, oldest first. */
  *#look(startMs: number): Generator<number, void> {
    const changed: { name: string; time: number }[] = [];
    for (const name of new Set([...this.#files.keys(), ...this.#names()])) {
      const facts = this.#factsOf(name);
      if (!isSame(facts, this.#files.get(name)?.facts)) {
        changed.push({ name, time: facts?.mtimeMs ?? 0 });
      }
      yield 0;
    }
    const restMs = Math.max(LOOK_AGAIN_MS, 10 * (performance.now() - startMs));
    try {
      for (const [at, { name }] of changed.sort((a, b) => a.time - b.time).entries()) {
        this.#read(name);
        yield at / changed.length;
      }
    } finally {
      this.#nextLookMs = performance.now() + restMs;
    }
  }

  /** A folder that was deleted has no cards, until the next one makes it again. */
  #names(): string[] {
    try {
      return readdirSync(this.#path).filter((name) => /^[^.].*\.json$/i.test(name));
    } catch {
      return [];
    }
  }

  #factsOf(name: string): Stats | undefined {
    const facts = factsOf(join(this.#path, name));
    return facts?.isFile() ? facts : undefined;
  }

  /** Makes memory and the feed agree with one file, which may be new, changed or gone. */
  #read(name: string): void {
    const [known, facts] = [this.#files.get(name), this.#factsOf(name)];
    if (isSame(facts, known?.facts)) return;
    known?.withdraw?.();
    this.#files.delete(name);
    if (!facts) return;
    const measurement = this.#measurementIn(join(this.#path, name), facts);
    const withdraw = measurement && this.feed.publish(cardToFragment(measurement.card));
    this.#files.set(name, { facts, measurement, withdraw });
  }

  #measurementIn(path: string, { size }: Stats): Measurement | undefined {
    try {
      if (size > FOLDER_LIMITS.fileBytes) throw new InputError("it is too large for a card file");
      return identify(this.#screen(cardInFile(readFileSync(path, "utf8"))));
    } catch (error) {
      note(`${path} is left out: ${reasonOf(error)}`);
      return undefined;
    }
  }
}
