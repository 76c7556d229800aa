// What the lane view needs from the page around it: `timestep-lab watch`, or game.html.
import type { Played } from "../../check/page/report.js";
import type { Finding, PageReport } from "../../check/page/types.js";
import type { Place } from "../../probe/game-code.js";
import type { Mishap } from "../../probe/messages.js";

export interface Life {
  /** A short name that no other lane has. */
  lane: string;
  /** How often the lanes have started from the beginning. Each start needs empty storage. */
  start: number;
  /** The address that the game itself went to, if that is why it is being loaded. */
  leftFor?: string;
}

/** The game as it was at one moment. Site numbers mean something only within one edition. */
export interface Edition {
  /** Gives a lane's iframe its `src`, or its `sandbox` and `srcdoc`, before it enters the page. */
  load(frame: HTMLIFrameElement, life: Life): void;
  /** Judges what the lanes have seen so far. It is called about once a second. */
  report(
    tallies: Played["tallies"],
    unseen: Played["unseen"],
  ): Awaitable<Pick<PageReport, "findings" | "notes">>;
  locate(mishap: Mishap): Awaitable<Place | undefined>;
}

export interface Backend {
  /** Reads the game afresh. It is called at the start, and by each `reload()`. */
  open(): Awaitable<Edition>;
  /** The rate that the game was made for. Default: 60. */
  designFps?: number;
  /** How long one callback may loop before it counts as endless. Default: 1000. */
  patienceMs?: number;
  /** If present, a finding with a suggested line has an Apply button. */
  apply?(finding: Finding): void;
  /** Hears each new list of findings, which is empty after a reload. */
  onFindings?(findings: Finding[]): void;
  /** Hears that the user chose a finding. */
  onChoose?(finding: Finding): void;
  /** Hears the first error or endless loop since the lanes last started, and `undefined` when they start. */
  onMishap?(mishap: PlacedMishap | undefined): void;
}

export interface PlacedMishap {
  message: string;
  place?: Place;
}

type Awaitable<Value> = Value | Promise<Value>;
