// A user's game in lanes, for `timestep-lab watch` and game.html. docs/watch.md is its manual.
//
// Each lane is an iframe with the probe in it, under virtual time. This page takes all the real
// input and puts it on one tape, and one conductor tells every lane how far to play.
import { CHECK_NUMBERS } from "../../check/options.js";
import type { Frame } from "../../loop/index.js";
import type { Mishap } from "../../probe/messages.js";
import { usesTouch } from "../../view/device.js";
import { h, messageOf } from "../../view/dom.js";
import { setTicking } from "../../view/ticker.js";
import { download } from "../parts/download.js";
import type { Backend, Edition, PlacedMishap } from "./backend.js";
import { Conductor } from "./conductor.js";
import { FindingsPanel } from "./findings-panel.js";
import { Framing } from "./framing.js";
import { LaneList } from "./lane-list.js";
import { listenForInput } from "./pad.js";
import { Session } from "./session.js";
import { statusOf } from "./status.js";
import { setText } from "./text.js";
import { toolbar } from "./toolbar.js";

export type { Backend, Edition, PlacedMishap } from "./backend.js";

export interface Lanes {
  /** The lanes and their buttons. */
  element: HTMLElement;
  /** The list of findings, and the plot. */
  findings: HTMLElement;
  /** Reads the game afresh and replays the input so far, unless it is a new game. */
  reload(options?: { isNewGame?: boolean }): Promise<void>;
  /** Gives the game the keyboard. */
  focus(): void;
}

const USUAL_PATIENCE_MS = 1000;

class LaneView implements Lanes {
  readonly element = h("section", { className: "lane-view", "aria-label": "Lanes" });
  readonly findings: HTMLElement;
  readonly #conductor = new Conductor();
  readonly #framing = new Framing(this.element);
  readonly #wings = h("div", { className: "wings" });
  readonly #status = h("p", { className: "lane-status", role: "status" });
  readonly #mishap = h("div", { className: "mishap", role: "alert" });
  readonly #designFps: number;
  readonly #list: LaneList;
  readonly #panel: FindingsPanel;
  readonly #toolbar: ReturnType<typeof toolbar>;
  readonly #releaseKeys: () => void;
  #edition: Edition | undefined;
  #session: Session | undefined;
  #reloads = 0;
  #drawsUnseen = false;

  constructor(private readonly backend: Backend) {
    this.#designFps = backend.designFps ?? CHECK_NUMBERS.designFps.usual;
    this.#list = new LaneList(this.#designFps, () => this.#start());
    this.#panel = new FindingsPanel(backend);
    this.findings = this.#panel.element;
    this.#toolbar = toolbar(this.#conductor, this.#list.addButton, {
      restart: () => {
        this.#rewind();
        this.#start();
      },
      setGhost: (isOn) => this.#list.element.classList.toggle("ghost", isOn),
      saveInput: () => this.#saveInput(),
    });
    this.#releaseKeys = listenForInput(
      this.#list.element,
      (screen, event) => this.#framing.aim(screen, event),
      (input, atMs) => {
        this.#conductor.isPlaying ||= input.type.endsWith("down");
        this.#conductor.add(input, atMs);
      },
    );
    const { element: lanes, problem } = this.#list;
    const line = h("div", { className: "lane-line" }, hints(), this.#status);
    this.element.append(lanes, line, this.#mishap, this.#toolbar.element, problem, this.#wings);
    this.#takeDrops();
    setTicking((frame) => this.#tick(frame), true);
    queueMicrotask(() => this.reload());
  }

  async reload({ isNewGame = false } = {}): Promise<void> {
    const turn = ++this.#reloads;
    if (isNewGame) {
      this.#rewind();
      this.#framing.reset();
      this.#drawsUnseen = false;
    }
    try {
      const edition = await this.backend.open();
      if (turn !== this.#reloads) return;
      this.#edition = edition;
      this.#framing.refit();
      this.#start();
    } catch (error) {
      if (turn === this.#reloads) this.#tell({ message: messageOf(error) });
    }
  }

  focus(): void {
    this.#list.cards[0]?.screen.focus({ preventScroll: true });
  }

  #rewind(): void {
    this.#releaseKeys();
    this.#session?.stop();
    this.#conductor.rewind();
  }

  #start(): void {
    const edition = this.#edition;
    if (!edition) return;
    this.#session?.stop();
    this.#tell(undefined);
    this.#panel.show({ findings: [], notes: [] }, 0);
    let hasHadMishap = false;
    const session = new Session({
      edition,
      cards: this.#list.cards,
      wings: this.#wings,
      events: this.#conductor.tape.events,
      designFps: this.#designFps,
      patienceMs: this.backend.patienceMs ?? USUAL_PATIENCE_MS,
      drawsUnseen: this.#drawsUnseen,
      onBlind: () => {
        this.#drawsUnseen = true;
        this.#start();
      },
      onReport: (report) => this.#panel.show(report, this.#conductor.reachedMs / 1000),
      onLayout: (layout) => this.#framing.fit(layout) && this.#start(),
      onMishap: async (mishap: Mishap) => {
        // A browser carries on after an error. An endless loop would hang the next frame too.
        const isEndless = mishap.site !== undefined;
        if (isEndless) session.stop();
        if (hasHadMishap && !isEndless) return;
        hasHadMishap = true;
        const place = await edition.locate(mishap);
        if (session === this.#session) this.#tell({ message: mishap.message, place });
      },
    });
    this.#session = session;
    this.#conductor.lead(session.shown, session.unseen);
  }

  #tick(frame: Frame): void {
    const [conductor, session] = [this.#conductor, this.#session];
    this.#toolbar.sync();
    if (!session) return;
    if (session.isStopped) {
      setText(this.#status, "Stopped. The lanes start again when the code changes.");
      return;
    }
    conductor.tick(frame, performance.now());
    const { reachedMs, isPlaying, isCatchingUp } = conductor;
    const isBusy = `${conductor.isBehind}`;
    if (this.#list.element.ariaBusy !== isBusy) this.#list.element.ariaBusy = isBusy;
    for (const lane of session.shown) lane.setAudible(isPlaying && !isCatchingUp);
    session.judgeIfDue(reachedMs).catch(reportError);
    setText(this.#status, statusOf(conductor, session.lanes));
    const { chosen, plot } = this.#panel;
    session.chosenSite = chosen?.site;
    const names = session.shown.map((lane) => lane.plan.title);
    plot.show(chosen, session.traces, names, reachedMs / 1000);
  }

  #tell(mishap: PlacedMishap | undefined): void {
    const { message = "", place } = mishap ?? {};
    const where = place ? [h("strong", {}, `${place.file}:${place.line}`), " "] : [];
    const code = place ? [h("code", {}, place.code)] : [];
    this.#mishap.replaceChildren(...(mishap ? [h("p", {}, ...where, message), ...code] : []));
    this.backend.onMishap?.(mishap);
  }

  #saveInput(): void {
    const { tape, nowMs, goalMs } = this.#conductor;
    const { min, max } = CHECK_NUMBERS.seconds;
    const played = Math.ceil(Math.max(nowMs, goalMs, tape.lastMs) / 100) / 10;
    const text = tape.text(Math.min(Math.max(played, min), max), this.#framing.window);
    download("input.json", text, "application/json");
  }

  /** A dropped HTML file is a game, and is left to the page around the lanes. */
  #takeDrops(): void {
    this.element.ondragover = (event) => event.preventDefault();
    this.element.ondrop = (event) => {
      const file = event.dataTransfer?.files[0];
      event.preventDefault();
      if (!file || /\.x?html?$/i.test(file.name)) return;
      event.stopPropagation();
      this.#list.useFile(file);
    };
  }
}

/** The style sheet shows one or the other, as the game has the focus or not. */
function hints(): HTMLElement {
  const [before, during] = usesTouch()
    ? ["Tap a lane to play them all.", "Tap outside the lanes to scroll again."]
    : ["Click a lane, or Tab to it, to play them all.", "Your keys go to every lane. Tab leaves."];
  return h(
    "p",
    { className: "note" },
    h("span", { className: "unfocused" }, before),
    h("span", { className: "focused" }, during),
  );
}

/** Starts by itself, so put its `element` into the page at once. */
export const createLanes = (backend: Backend): Lanes => new LaneView(backend);
