// A user's game in lanes, for `timestep-lab watch` and game.html. docs/watch.md is its manual.
//
// Each lane is an iframe with the probe in it, under virtual time. The controls put all the real
// input on one tape, a conductor tells every lane how far to play, and a director starts them again
// when the game changes. This file joins those to what is on the page.
import { CHECK_NUMBERS } from "../../check/options.js";
import type { Frame } from "../../loop/index.js";
import type { Recording } from "../../probe/input.js";
import { h, messageOf } from "../../view/dom.js";
import { setTicking } from "../../view/ticker.js";
import type { Backend } from "./backend.js";
import { Controls } from "./controls/index.js";
import { Director } from "./director.js";
import { FindingsPanel } from "./findings-panel.js";
import { Framing } from "./framing.js";
import { recordingIn, saveInput } from "./input-file.js";
import type { LaneCard } from "./lane-card.js";
import { LaneList } from "./lane-list.js";
import { Notices } from "./notices.js";
import { toolbar } from "./toolbar.js";

export type { Backend, Edition, PlacedMishap } from "./backend.js";

/** It starts by itself, so put its `element` and its `findings` into the page at once. */
export class LaneView {
  /** The lanes and their buttons. */
  readonly element = h("section", { className: "lane-view", "aria-label": "Lanes" });
  /** The list of findings, and the plot. */
  readonly findings: HTMLElement;
  readonly #notices = new Notices();
  readonly #list: LaneList;
  readonly #panel: FindingsPanel;
  readonly #director: Director;
  readonly #controls: Controls;
  readonly #toolbar: ReturnType<typeof toolbar>;

  constructor(backend: Backend) {
    const designFps = backend.designFps ?? CHECK_NUMBERS.designFps.usual;
    const [framing, notices] = [new Framing(this.element), this.#notices];
    const wings = h("div", { className: "wings" });
    const list = new LaneList(designFps, {
      onChange: () => this.#director.start(),
      onFile: (file, card) => this.#useFile(file, card),
    });
    this.#list = list;
    this.#panel = new FindingsPanel(backend);
    this.findings = this.#panel.element;
    this.#director = new Director(backend, {
      cards: list.cards,
      wings,
      designFps,
      framing,
      onReport: (report, seconds) => this.#panel.show(report, seconds),
      onMishap(mishap) {
        notices.showMishap(mishap);
        backend.onMishap?.(mishap);
      },
    });
    const { conductor } = this.#director;
    this.#controls = new Controls(list.element, (input, atMs) => {
      conductor.isPlaying ||= input.type.endsWith("down");
      conductor.add(input, atMs);
    });
    this.#toolbar = toolbar(conductor, list.addButton, {
      restart: () => this.#restart(),
      setGhost: (isOn) => list.element.classList.toggle("ghost", isOn),
      saveInput: () => notices.problem.replaceChildren(saveInput(conductor, framing.window)),
    });
    const { line, mishap, problem } = notices;
    this.element.append(list.element, line, mishap, this.#toolbar.element, problem, wings);
    this.#takeDrops();
    setTicking((frame) => this.#tick(frame), true);
    queueMicrotask(() => this.reload());
  }

  /** Reads the game afresh and replays the input so far, unless it is a new game. */
  reload({ isNewGame = false } = {}): Promise<void> {
    if (isNewGame) {
      this.#controls.releaseAll();
      this.#director.forgetGame();
    }
    return this.#director.reload();
  }

  /** Gives the game the keyboard. */
  focus(): void {
    this.#list.cards[0]?.screen.focus({ preventScroll: true });
  }

  #restart(recording?: Recording): void {
    this.#controls.releaseAll();
    this.#director.rewind(recording);
    this.#director.start();
  }

  #tick(frame: Frame): void {
    const { conductor, session } = this.#director;
    this.#toolbar.sync();
    if (!session) return;
    const isLive = !session.isStopped && !conductor.isReplaying;
    this.#controls.tick(isLive ? session.shown.map((lane) => lane.uses) : []);
    this.#notices.showStatus(conductor, session);
    if (session.isStopped) return;
    conductor.tick(frame, performance.now());
    const { reachedMs, isPlaying, isCatchingUp } = conductor;
    const isBusy = `${conductor.isBehind}`;
    if (this.#list.element.ariaBusy !== isBusy) this.#list.element.ariaBusy = isBusy;
    for (const lane of session.shown) lane.setAudible(isPlaying && !isCatchingUp);
    session.judgeIfDue(reachedMs).catch(reportError);
    const { chosen, plot } = this.#panel;
    session.chosenSite = chosen?.site;
    const names = session.shown.map((lane) => lane.plan.title);
    plot.show(chosen, session.traces, names, reachedMs / 1000);
  }

  /** Saved input is replayed. A card or a capture becomes a lane's display. */
  async #useFile(file: File, card?: LaneCard): Promise<void> {
    const { problem } = this.#notices;
    problem.textContent = "";
    try {
      const recording = await recordingIn(file);
      if (recording) this.#restart(recording);
      else await this.#list.useFile(file, card);
    } catch (error) {
      problem.textContent = `${file.name}: ${messageOf(error)}.`;
    }
  }

  /** A dropped HTML file is a game, and is left to the page around the lanes. */
  #takeDrops(): void {
    this.element.ondragover = (event) => event.preventDefault();
    this.element.ondrop = (event) => {
      const file = event.dataTransfer?.files[0];
      event.preventDefault();
      if (!file || /\.x?html?$/i.test(file.name)) return;
      event.stopPropagation();
      this.#useFile(file);
    };
  }
}
