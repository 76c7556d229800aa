// Decides when the lanes start again, and on what: it takes each edition of the game from the
// backend, and runs one session of it at a time.
import type { Recording } from "../../probe/input.js";
import type { Mishap } from "../../probe/messages.js";
import { messageOf } from "../../view/dom.js";
import type { Backend, Edition, PlacedMishap } from "./backend.js";
import { Conductor } from "./conductor.js";
import type { Framing } from "./framing.js";
import { type Report, Session, type SessionPlan } from "./session.js";

const USUAL_PATIENCE_MS = 1000;

/** What the director needs of the page. */
export interface Stage extends Pick<SessionPlan, "cards" | "wings" | "designFps"> {
  framing: Framing;
  /** `seconds` is how much of the game the report has seen. */
  onReport(report: Report, seconds: number): void;
  /** Hears the first error or endless loop of a session, and `undefined` when one starts. */
  onMishap(mishap: PlacedMishap | undefined): void;
}

export class Director {
  readonly conductor = new Conductor();
  session: Session | undefined;
  #edition: Edition | undefined;
  #reloads = 0;
  #drawsUnseen = false;
  #hasHadMishap = false;

  constructor(
    private readonly backend: Backend,
    private readonly stage: Stage,
  ) {}

  /** Reads the game afresh, and replays the input so far. Of two reloads at once, the later wins. */
  async reload(): Promise<void> {
    const turn = ++this.#reloads;
    try {
      const edition = await this.backend.open();
      if (turn !== this.#reloads) return;
      this.#edition = edition;
      this.stage.framing.refit();
      this.start();
    } catch (error) {
      if (turn === this.#reloads) this.stage.onMishap({ message: messageOf(error) });
    }
  }

  /** Stops the lanes and forgets their input, or takes a recording's in its place. */
  rewind(recording?: Recording): void {
    this.session?.stop();
    this.conductor.rewind(recording);
    if (recording) this.stage.framing.reset(recording.window);
  }

  /** Also forgets what was learned of the game, for another is coming. */
  forgetGame(): void {
    this.rewind();
    this.stage.framing.reset();
    this.#drawsUnseen = false;
  }

  /** Starts new lanes on the same edition, and replays the input so far. */
  start(): void {
    const { conductor, stage } = this;
    const edition = this.#edition;
    if (!edition) return;
    this.session?.stop();
    this.#hasHadMishap = false;
    stage.onMishap(undefined);
    stage.onReport({ findings: [], notes: [] }, 0);
    this.session = new Session({
      edition,
      cards: stage.cards,
      wings: stage.wings,
      designFps: stage.designFps,
      events: conductor.tape.events,
      patienceMs: this.backend.patienceMs ?? USUAL_PATIENCE_MS,
      drawsUnseen: this.#drawsUnseen,
      onBlind: () => {
        this.#drawsUnseen = true;
        this.start();
      },
      onReport: (report) => stage.onReport(report, conductor.reachedMs / 1000),
      onLayout: (layout) => stage.framing.fit(layout) && this.start(),
      onMishap: (mishap) => this.#onMishap(mishap, edition),
    });
    conductor.lead(this.session.shown, this.session.unseen);
  }

  async #onMishap(mishap: Mishap, edition: Edition): Promise<void> {
    const { session } = this;
    // A browser carries on after an error. An endless loop would hang the next frame too.
    const isEndless = mishap.site !== undefined;
    if (isEndless) session?.stop();
    if (this.#hasHadMishap && !isEndless) return;
    this.#hasHadMishap = true;
    const place = await edition.locate(mishap);
    if (session === this.session) this.stage.onMishap({ message: mishap.message, place });
  }
}
