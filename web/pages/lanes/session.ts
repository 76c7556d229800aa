// One edition of the game, played from its start: its lanes, and what they have shown so far.
import type { Played } from "../../check/page/report.js";
import { framesOf, type RunName } from "../../check/page/runs.js";
import type { PageReport } from "../../check/page/types.js";
import { RUNS } from "../../generated/records.js";
import type { InputEvent } from "../../probe/input.js";
import { type Layout, type Mishap, type Outcome, SEED } from "../../probe/messages.js";
import type { Edition } from "./backend.js";
import { type Display, framesOn, nameOf, runOf } from "./display.js";
import { Lane, type LanePlan } from "./lane.js";
import { Traces } from "./traces.js";

/** The lanes are judged this often, or less if judging would take over a tenth of the time. */
const JUDGE_EVERY_MS = 1000;
const JUDGING_SHARE = 0.1;

/** Values are kept for this many findings, besides the chosen one, so a plot opens with a past. */
const MOST_TRACED = 12;

export type Report = Pick<PageReport, "findings" | "notes">;

export interface SessionPlan {
  edition: Edition;
  cards: { display: Display; holder: HTMLElement }[];
  /** Where lanes that are not shown go. */
  wings: HTMLElement;
  events: readonly InputEvent[];
  designFps: number;
  patienceMs: number;
  /** Whether lanes that are not shown draw too, which only a game that reads its pixels needs. */
  drawsUnseen: boolean;
  onBlind(): void;
  onReport(report: Report): void;
  onMishap(mishap: Mishap): void;
  onLayout(layout: Layout): void;
}

let starts = 0;

export class Session {
  readonly shown: Lane[];
  /** The findings need all four of the check's runs. These are the ones that no shown lane is. */
  readonly unseen: Lane[];
  readonly traces = new Traces();
  chosenSite: number | undefined;
  readonly #start = ++starts;
  #tracedSites: number[] = [];
  readonly #runs = new Map<RunName, Lane>();
  readonly #beyondProbe: Played["unseen"] = new Set();
  #state: "playing" | "gathering" | "judging" | "stopped" = "playing";
  #judgeAtMs = performance.now() + JUDGE_EVERY_MS;
  #judgedGameMs = 0;

  constructor(private readonly plan: SessionPlan) {
    const { cards, designFps, wings } = plan;
    const distances = cards.map(({ display }) => Math.abs(display.fps - designFps));
    const heard = distances.indexOf(Math.min(...distances));
    this.shown = cards.map(({ display, holder }, index) => {
      const pacedHz = display.isPaced ? designFps : undefined;
      const lane = this.#newLane(`lane-${index + 1}`, {
        title: nameOf(display),
        setup: {
          draws: true,
          hasSound: index === heard,
          clockTickMs: display.clockTickMs,
          pacedHz,
        },
        frames: framesOn(display, designFps),
        holder,
        plotted: () => [...new Set([...this.#tracedSites, this.chosenSite ?? -1])],
        onValues: (values) => this.traces.add(index, values),
        onLayout: plan.onLayout,
      });
      const run = runOf(display, designFps);
      if (run) this.#runs.set(run, lane);
      return lane;
    });
    wings.replaceChildren();
    this.unseen = RUNS.filter((run) => !this.#runs.has(run)).map((run) => {
      const lane = this.#newLane(run, {
        title: "hidden",
        setup: { draws: plan.drawsUnseen, hasSound: false },
        frames: framesOf(run, designFps),
        holder: wings.appendChild(document.createElement("div")),
      });
      this.#runs.set(run, lane);
      return lane;
    });
    // Lanes may share one thread. If all loaded at once, each would sit through an endless loop at
    // start-up before this page could stop any, so the first gets a head start.
    const [first, ...others] = this.lanes;
    first?.start(() => {
      for (const lane of others) lane.start();
    });
  }

  get lanes(): Lane[] {
    return [...this.shown, ...this.unseen];
  }

  get isStopped(): boolean {
    return this.#state === "stopped";
  }

  stop(): void {
    this.#state = "stopped";
    for (const lane of this.lanes) lane.stop();
  }

  /** Call it in every frame. It gathers the runs' tallies now and then, and has them judged. */
  async judgeIfDue(gameMs: number): Promise<void> {
    const runs = [...this.#runs];
    const isDue = performance.now() >= this.#judgeAtMs && gameMs > this.#judgedGameMs;
    if (this.#state === "playing" && isDue) {
      [this.#state, this.#judgedGameMs] = ["gathering", gameMs];
      for (const [, lane] of runs) lane.wantsTallies = true;
    }
    if (this.#state !== "gathering" || runs.some(([, lane]) => lane.wantsTallies)) return;
    this.#state = "judging";
    const startMs = performance.now();
    try {
      const tallies = Object.fromEntries(runs.map(([run, lane]) => [run, lane.tallies]));
      const report = await this.plan.edition.report(tallies, this.#beyondProbe);
      this.#tracedSites = report.findings.slice(0, MOST_TRACED).map(({ site }) => site);
      if (!this.isStopped) this.plan.onReport(report);
    } finally {
      const tookMs = performance.now() - startMs;
      this.#judgeAtMs = startMs + Math.max(JUDGE_EVERY_MS, tookMs / JUDGING_SHARE);
      if (!this.isStopped) this.#state = "playing";
    }
  }

  #newLane(name: string, { setup, onValues, ...rest }: LaneChoices): Lane {
    const { edition, events, patienceMs, onMishap, onBlind } = this.plan;
    return new Lane({
      plotted: () => [],
      onLayout() {},
      ...rest,
      events,
      onBlind,
      onMishap,
      // The probe knows a setup by its first key.
      setup: { seed: SEED, patienceMs, ...setup },
      load: (frame, leftFor) => edition.load(frame, { lane: name, start: this.#start, leftFor }),
      onOutcome: ({ values, unseen }) => {
        onValues?.(values);
        // The pacing script has WebAssembly of its own.
        for (const what of setup.pacedHz ? [] : unseen) this.#beyondProbe.add(what);
      },
    });
  }
}

type LaneChoices = Pick<LanePlan, "title" | "frames" | "holder"> &
  Partial<Pick<LanePlan, "plotted" | "onLayout">> & {
    setup: Omit<LanePlan["setup"], "seed" | "patienceMs">;
    onValues?(values: Outcome["values"]): void;
  };
