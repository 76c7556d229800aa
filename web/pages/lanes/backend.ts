// What the lane view needs from the page around it: `timestep-lab watch`, or game.html.
import type { Played } from "../../check/page/report.js";
import type { Finding, PageReport } from "../../check/page/types.js";
import type { Place } from "../../probe/game-code.js";
import type { Mishap } from "../../probe/messages.js";

/** The game as it was at one moment. Site numbers mean something only within one edition. */
export interface Edition {
  /**
   * Gives a lane's iframe its `src`, or its `sandbox` and `srcdoc`, before it enters the page.
   * `lane` is a short name that no other lane has. `leftFor` is where the game itself went.
   */
  load(frame: HTMLIFrameElement, lane: string, leftFor?: string): void;
  /** Judges what the lanes have seen so far. It is called about once a second. */
  report(tallies: Played["tallies"]): Awaitable<Pick<PageReport, "findings" | "notes">>;
  locate(mishap: Mishap): Awaitable<Place | undefined>;
}

export interface Backend {
  /** Reads the game afresh. It is called at the start, and by each `reload()`. */
  open(): Awaitable<Edition>;
  /** The rate that the game was made for. Default: 60. */
  designFps?: number;
  /** If present, a finding with a suggested line has an Apply button. */
  apply?(finding: Finding): void;
  /** Hears each new list of findings, which is empty after a reload. */
  onFindings?(findings: Finding[]): void;
  /** Hears that the user chose a finding. */
  onChoose?(finding: Finding): void;
  /** Hears the first error or endless loop since the lanes last started, and `undefined` when they start. */
  onMishap?(mishap: { message: string; place?: Place } | undefined): void;
}

type Awaitable<Value> = Value | Promise<Value>;
