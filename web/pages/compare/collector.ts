// The page's side of `timestep-lab collect`: follows its cards, and sends one when told to.
import { type Card, cardToFragment } from "../../cards/card.js";
import { machineIn } from "../../cards/find.js";
import type { Machine } from "../../cards/machine.js";
import { CARDS_PATH, type News, type Submission } from "../../cards/protocol.js";
import { InputError } from "../../core/errors.js";
import { finish } from "../../core/run.js";

/**
 * The page asks for news, and holds no connection open for them. A browser allows six connections to
 * a plain HTTP server, so six tabs that each held one would leave none for sending a card.
 */
const ASK_EVERY_MS = 400;
const ASK_AFTER_FAILURE_MS = 2000;
const PATIENCE_MS = 20_000;
/** 10,000 cards come in 40 answers, and drawing them after each would take as long as reading them. */
const SHOW_BACKLOG_EVERY_MS = 1500;

const pause = (ms: number) => new Promise((resume) => setTimeout(resume, ms));

export class Collector {
  /** Whom cards go to, as a visitor is told. */
  readonly name: string;
  takesLabels = true;
  /** Why the latest request for news failed. Empty if it did not. */
  trouble = "";
  /** By id, oldest first. */
  machines = new Map<string, Machine>();
  readonly #address: URL;
  readonly #onChange: () => void;
  #bySerial = new Map<number, Machine>();
  #cursor = "";
  #shownAtMs = -Infinity;
  #following: AbortController | undefined;

  constructor(address: URL, onChange: () => void) {
    this.name = address.host;
    this.#address = new URL(CARDS_PATH, address);
    this.#onChange = onChange;
  }

  /** Keeps `machines` up to date until `stop`. */
  async follow(): Promise<void> {
    this.stop();
    this.#following = new AbortController();
    const { signal } = this.#following;
    while (!signal.aborted) {
      const hasMore = await this.#catchUp(signal);
      if (!hasMore) await pause(this.trouble ? ASK_AFTER_FAILURE_MS : ASK_EVERY_MS);
    }
  }

  stop(): void {
    this.#following?.abort();
  }

  /** Resolves once the collector has the card on its disk. Rejects with the reason if it has not. */
  async send(card: Card, key?: string): Promise<void> {
    const label = this.takesLabels ? card.label : "";
    const submission: Submission = { card: cardToFragment({ ...card, label }), key };
    await this.#ask("", { method: "POST", body: JSON.stringify(submission) });
  }

  async #ask(query: string, request: RequestInit = {}): Promise<string> {
    try {
      const signal = AbortSignal.timeout(PATIENCE_MS);
      const response = await fetch(this.#address + query, { ...request, signal });
      const text = await response.text();
      if (response.ok) return text;
      // A proxy in between answers with a whole page of its own.
      const isReason = response.headers.get("Content-Type")?.startsWith("text/plain") && text;
      throw new InputError(
        isReason ? text.slice(0, 300) : `the collector answered ${response.status}`,
      );
    } catch (error) {
      throw error instanceof InputError
        ? error
        : new InputError("the collector could not be reached");
    }
  }

  /** Resolves to whether more news is waiting. */
  async #catchUp(signal: AbortSignal): Promise<boolean> {
    const troubleBefore = this.trouble;
    try {
      const news: News = JSON.parse(await this.#ask(`?since=${encodeURIComponent(this.#cursor)}`));
      const isNews = news.isFromStart || news.changes.length > 0;
      if (isNews) await finish(this.#take(news), { signal });
      this.trouble = "";
      const isDue = !news.hasMore || performance.now() > this.#shownAtMs + SHOW_BACKLOG_EVERY_MS;
      if ((isNews && isDue) || troubleBefore) this.#show();
      return news.hasMore;
    } catch (error) {
      if (signal.aborted) return false;
      this.trouble =
        error instanceof InputError ? error.message : "its answer is not a collector's";
      if (this.trouble !== troubleBefore) this.#show();
      return false;
    }
  }

  #show(): void {
    this.#onChange();
    this.#shownAtMs = performance.now();
  }

  /** Sliced work, which changes nothing unless it reaches its end. */
  *#take({ isFromStart, changes, cursor, takesLabels }: News): Generator<number, void> {
    const bySerial = new Map(isFromStart ? [] : this.#bySerial);
    for (const [at, [serial, link]] of changes.entries()) {
      const machine = link && machineIn(link);
      if (machine) bySerial.set(serial, machine);
      else bySerial.delete(serial);
      yield at / changes.length;
    }
    [this.#bySerial, this.#cursor, this.takesLabels] = [bySerial, cursor, takesLabels];
    this.machines = new Map([...bySerial.values()].map((machine) => [machine.id, machine]));
  }
}
