// Decides whether a page was tested at all and, if so, makes its report.
import { InputError } from "../../core/errors.js";
import type { GameCode, Place } from "../../probe/game-code.js";
import type { Mishap, Outcome, Tallies } from "../../probe/messages.js";
import { percent } from "../effects.js";
import { passes } from "../summary.js";
import { findingsIn } from "./findings.js";
import { judgeSites, type SiteVerdict } from "./judge-sites.js";
import { type RunName, ratesFor } from "./runs.js";
import { summarisePage } from "./summary.js";
import type { PageReport } from "./types.js";

/** A pass on less of a game than this is a pass on its title screen. */
const LEAST_SHARE_RUN = 0.25;

/** A click may change the picture a few times. A game that moves changes it more. */
export const FEWEST_MOVING_FRAMES = 12;

/** What all the runs of a page have shown. */
export interface Played {
  tallies: Partial<Record<RunName, Tallies>>;
  /** The frames that changed the picture, in the run where fewest did. */
  changedFrames: number;
  unseen: Set<Outcome["unseen"][number]>;
  /** Files that the page asked for and did not get. */
  missing: Set<string>;
}

export interface PageSettings {
  designFps: number;
  seconds: number;
  strict: boolean;
  ignore: string[];
  root: string | null;
}

/** The game's own line that threw or looped, if its code had any part in it. */
export function placeOfMishap(code: GameCode, { site, stack = "" }: Mishap): Place | undefined {
  if (site !== undefined) return code.site(site).place;
  for (const [, url = "", line, column] of stack.matchAll(
    /((?:https?|about|webpack[\w-]*):[^\s()]*?):(\d+):(\d+)/g,
  )) {
    const place = code.placeOfLine(fileOf(new URL(url)), Number(line), Number(column));
    if (place) return place;
  }
  return undefined;
}

/** The name that a file of the game goes by. */
export const fileOf = ({ pathname }: URL): string =>
  decodeURIComponent(pathname)
    .replace(/^\//, "")
    .replace(/(^|\/)$/, "$1index.html");

const covers = (pattern: string, { file, line }: Place) => {
  const path = pattern.replaceAll("\\", "/").replace(/^\.\/|\/$/g, "");
  return path === `${file}:${line}` || path === file || file.startsWith(`${path}/`);
};

/** Why a pass would mean nothing, if it would. */
function whyUntested(
  code: GameCode,
  played: Played,
  verdicts: SiteVerdict[],
  functions: PageReport["functions"],
): string | undefined {
  // A game that started on one display alone has been compared with nothing.
  const moved = verdicts.filter(
    (it) => !/^(function|dt|neutral)$/.test(it.form) && it.framesMovedInAll >= FEWEST_MOVING_FRAMES,
  );
  const [unseen] = played.unseen;
  if (unseen && !moved.some(({ usesDt }) => usesDt)) {
    return `its rules seem to run in ${unseen}, which the check cannot see into`;
  }
  if (code.mayHide.inText && moved.length === 0 && played.changedFrames >= FEWEST_MOVING_FRAMES)
    return "its code seems to be packed, and run by eval. Check it before it is packed";
  if (moved.length === 0 && played.changedFrames < FEWEST_MOVING_FRAMES) return "nothing moved";
  if (code.mayHide.inEngine && !verdicts.some((it) => it.framesMoved >= FEWEST_MOVING_FRAMES))
    return "its own code cannot be told from its engine's. Build it with a source map";
  if (!verdicts.some(({ framesMoved }) => framesMoved > 0))
    return "none of the game's own code ran";
  const share = functions.ran / functions.all;
  return share < LEAST_SHARE_RUN
    ? `only ${percent(share)} of its functions ran, so it may not have left its title screen`
    : undefined;
}

export function reportOnPage(
  code: GameCode,
  played: Played,
  settings: PageSettings,
): PageReport & { untested?: string } {
  const { designFps, seconds, strict, ignore, root } = settings;
  const verdicts = judgeSites(played.tallies, ratesFor(designFps), (id) => code.formOf(id));
  const all = findingsIn(code, verdicts, designFps);
  const findings = all
    .filter((it) => !it.isIgnored && !ignore.some((pattern) => covers(pattern, it)))
    .map(({ isIgnored: _, ...finding }) => finding);
  const ran = verdicts.filter(({ form }) => form === "function").length;
  const functions = { ran: Math.min(ran, code.functions), all: code.functions };
  const ignoresDtThroughout =
    findings.some(({ diagnosis }) => diagnosis === "ignores-dt") &&
    !verdicts.some(({ usesDt }) => usesDt);
  const hz = designFps === 60 ? "" : ` data-hz="${designFps}"`;
  const notes = [
    ...(ignoresDtThroughout
      ? [
          `It ignores dt throughout, so one line before its own scripts cures it all, by running it at ${designFps} fps on any display: <script src="timestep-lab-pace.js"${hz}></script> (copy that file from node_modules/timestep-lab/dist/site to beside your page or, under Vite, into public).`,
        ]
      : []),
    ...[...played.unseen].map((what) => `It uses ${what}, which the check cannot see into.`),
    ...code.unread.map((what) => `The check could not read ${what}, and left it alone.`),
  ];
  const report = {
    passed: passes(findings, strict),
    findings,
    ignored: all.length - findings.length,
    functions,
    notes,
    designFps,
    seconds,
    root,
  };
  const untested = all.length === 0 ? whyUntested(code, played, verdicts, functions) : undefined;
  return { ...report, summary: summarisePage(report), ...(untested && { untested }) };
}

export function missingFiles({ missing }: Played): string {
  const names = [...missing].filter((it) => !/favicon|\.map$/.test(it)).slice(0, 3);
  return names.length > 0 ? ` It could not load ${names.join(", ")}.` : "";
}

export const untestedError = (why: string, played: Played): InputError =>
  new InputError(
    `the game was not tested: ${why}.${missingFiles(played)} If it waits for certain keys, give --keys, or record them with watch and give --input`,
  );
