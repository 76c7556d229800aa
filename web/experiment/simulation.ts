// An experiment's lanes on one timeline. It has no clock: whoever shows it says how far to go.

import { InputError } from "../core/errors.js";
import { Lane, type LaneEvent } from "../core/lane.js";
import { type Options, resolve } from "../core/settings.js";
import type { Landmarks } from "../core/wasm.js";
import type { Reading, Settings } from "../generated/schema.js";
import { coreForSimulation } from "./cores.js";
import {
  checkLaneCount,
  type Experiment,
  type LaneOptions,
  laneLabels,
  laneOptions,
} from "./experiment.js";

export interface LiveLane {
  index: number;
  label: string;
  options: Options;
  settings: Settings;
  landmarks: Landmarks;
  lane: Lane;
  reading: Reading;
}

/** All lanes are stepped and drawn in every frame, so the page has a limit of its own. */
const MOST_BODIES = 4_000_000;
const LONGEST_EVENT_MS = 3_600_000;

/** A lane does this much work, counted in steps of one body, before the clock is checked: under 1 ms. */
const SLICE = 100_000;

/** A game of one key has three changes: none held at the start, the key down, and the key up. */
const CHANGES_IN_ONE_PRESS = 3;

/** A screen's frames so far, then as many of their median length as the run still needs. */
function filledOut(frames: Float64Array, seconds: number): Float64Array {
  const median = frames.toSorted()[frames.length >> 1] ?? 0;
  const usualMs = median >= 1 ? median : 1000 / 60;
  const missingMs = frames.reduce((left, ms) => left - ms, 1000 * seconds);
  const all = new Float64Array(frames.length + Math.ceil(Math.max(missingMs, 0) / usualMs) + 1);
  all.fill(usualMs).set(frames);
  return all;
}

export class Simulation {
  readonly experiment: Experiment;
  readonly settings: Settings;
  readonly lanes: LiveLane[];
  /** The hitches and hidden gaps added since the start. */
  interruptions: LaneEvent[] = [];
  /** Where the timeline is. Lanes with much to do may not have got there yet. */
  seconds = 0;
  isBehind = false;
  /** Whether this run's keys come from a player, and not from a recording or the demonstration. */
  isPlayedLive = false;
  #inputBeforeGame: Experiment["input"];
  readonly #core = coreForSimulation();

  /** Throws an InputError for an experiment that cannot run. */
  constructor(experiment: Experiment) {
    checkLaneCount(experiment.lanes.length);
    const all = laneOptions(experiment);
    for (const options of all) this.#core.check(resolve(options), options.frames?.length);
    const bodies = all.reduce((sum, options) => sum + resolve(options).bodies, 0);
    if (bodies > MOST_BODIES) {
      throw new InputError(
        `bodies must total at most ${MOST_BODIES} over all lanes, not ${bodies}`,
      );
    }
    const labels = laneLabels(experiment);
    this.experiment = experiment;
    this.settings = resolve(experiment.settings);
    this.lanes = all.map((options, index) => ({
      index,
      options,
      label: labels[index] as string,
      landmarks: this.#core.landmarks(resolve(options)),
      ...this.#startLane(options),
    }));
  }

  #startLane(options: Options): Pick<LiveLane, "lane" | "settings" | "reading"> {
    const lane = new Lane(this.#core, options, true);
    for (const [ms, value] of this.experiment.input ?? []) {
      lane.schedule({ seconds: ms / 1000, kind: "keys", value });
    }
    return { lane, settings: lane.settings, reading: lane.read() };
  }

  get hasEnded(): boolean {
    return this.lanes.every(({ reading }) => reading.status !== "running");
  }

  /** What the next run replays. One key was most likely a stray, so it replaces nothing. */
  get #inputToReplay(): Experiment["input"] {
    const { input } = this.experiment;
    const isStray = this.isPlayedLive && (input?.length ?? 0) <= CHANGES_IN_ONE_PRESS;
    return isStray ? this.#inputBeforeGame : input;
  }

  /** A new run: hitches and gaps that were added by hand, and a screen's frames, are forgotten. */
  restart(): void {
    this.#restartWith(this.#inputToReplay);
  }

  /** A new run in which the hero waits for `press`. */
  startGame(): void {
    this.#inputBeforeGame = this.#inputToReplay;
    this.#restartWith([[0, 0]]);
    this.isPlayedLive = true;
  }

  /** A new run in which the hero plays by itself. */
  startDemo(): void {
    this.#restartWith(undefined);
  }

  #restartWith(input: Experiment["input"]): void {
    this.experiment.input = input;
    this.isPlayedLive = false;
    for (const live of this.lanes) {
      live.lane.destroy();
      Object.assign(live, this.#startLane(live.options));
    }
    this.interruptions = [];
    this.seconds = 0;
    this.isBehind = false;
  }

  /** The same run at time zero, with its hitches, gaps and real frames. Destroy it after use. */
  copy(): Simulation {
    const lanes = this.experiment.lanes.map((own, index): LaneOptions => {
      const { lane, label, settings } = this.lanes[index] as LiveLane;
      if (settings.display !== "screen") return { ...own, label };
      const frames = filledOut(lane.recording(), settings.seconds);
      return { ...own, label, display: "recorded", frames };
    });
    const copy = new Simulation({ ...this.experiment, lanes });
    for (const { lane } of copy.lanes) for (const event of this.interruptions) lane.schedule(event);
    return copy;
  }

  destroy(): void {
    for (const { lane } of this.lanes) lane.destroy();
  }

  /** Moves the timeline; `work` brings the lanes there. Going back replays from the start. */
  seek(seconds: number): void {
    if (seconds < this.seconds) for (const { lane } of this.lanes) lane.rewind();
    this.seconds = Math.max(0, Math.min(seconds, this.settings.seconds));
    this.isBehind = true;
  }

  /** Tells `screen` lanes how long the real frame that has just ended was. */
  offerFrame(ms: number): void {
    for (const { lane } of this.lanes) lane.offerFrame(ms);
  }

  /** Runs the lanes towards the timeline, a slice each in turn, for as long as `hasTime` says. */
  work(hasTime: () => boolean = () => true): void {
    const behind = [...this.lanes];
    for (let live = behind.shift(); live; live = behind.shift()) {
      const { bodies } = live.settings;
      // With room for 1.5 steps of every body, a crowd's usual one-step frame is a single call.
      const hasArrived = live.lane.advance(this.seconds, SLICE + 1.5 * bodies);
      if (!hasArrived) behind.push(live);
      if ((!hasArrived || bodies > SLICE) && !hasTime()) break;
    }
    this.isBehind = behind.length > 0;
    for (const live of this.lanes) live.reading = live.lane.read();
  }

  /** When the fastest lane's next frame ends. */
  get nextFrameAt(): number {
    const lengths = this.lanes.map(({ settings, reading }) =>
      settings.display === "modelled" ? 1 / settings.fps : reading.frameMs / 1000,
    );
    const frame = Math.min(...lengths.map((length) => (length > 1e-5 ? length : 1 / 60)));
    return (Math.floor(this.seconds / frame + 1e-6) + 1) * frame;
  }

  interrupt(kind: "hitch" | "hidden", ms: number): void {
    const event = { seconds: this.seconds, kind, value: Math.min(ms, LONGEST_EVENT_MS) };
    this.interruptions = [...this.interruptions.filter((it) => it.seconds <= event.seconds), event];
    for (const { lane } of this.lanes) lane.schedule(event);
  }

  /**
   * Holds these keys from now, and adds the change to the experiment so that it can be replayed.
   * After a scrub back, it replaces the changes that were still to come, as it does in the lanes.
   */
  press(keys: number): void {
    const ms = Math.ceil(1000 * this.seconds);
    const earlier = (this.experiment.input ?? []).filter(([at]) => at <= ms);
    this.experiment.input = [...earlier, [ms, keys]];
    for (const { lane } of this.lanes)
      lane.schedule({ seconds: ms / 1000, kind: "keys", value: keys });
  }
}
