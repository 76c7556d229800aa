// What the page of `timestep-lab watch` asks its server. Each call is a POST of JSON to /api/NAME.
import type { Place } from "../../probe/game-code.js";
import type { Mishap, Outcome } from "../../probe/messages.js";
import type { Played } from "./report.js";
import type { PageReport } from "./types.js";

export interface WatchCalls {
  /** Reads the game afresh. A lane is at `entry` on the host `EDITION-START.LANE-DOMAIN`. */
  open(given: object): { edition: string; domain: string; entry: string };
  report(given: {
    edition: string;
    tallies: Played["tallies"];
    unseen: Outcome["unseen"];
  }): Pick<PageReport, "findings" | "notes">;
  locate(given: { edition: string; mishap: Mishap }): { place?: Place };
  /** Answers once a file of that edition has been saved, or with no file if it is unknown. */
  saved(given: { edition: string }): { file?: string };
}
