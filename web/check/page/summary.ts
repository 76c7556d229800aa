// A page's report as text.
import { counted } from "../../text/counts.js";
import { printable, wrap } from "../../text/terminal.js";
import { ADVICE, capitalised } from "../advice.js";
import { percent } from "../effects.js";
import { DT_SCRIPT } from "./dt-script.js";
import type { Finding, PageReport } from "./types.js";

const MOST_SHOWN = 30;

const HOW_TO_GET_DT = `Where a line has no dt in reach, put this before the game's scripts:\n\n${DT_SCRIPT}`;

/** "Ignores dt: at 144 fps, ...", and that it is slight if so. */
export function causeAndEffect({ severity, diagnosis, effect }: Finding): string {
  const cause = (severity === "slight" ? "slight, " : "") + ADVICE[diagnosis].title;
  return `${capitalised(cause)}: ${effect?.replace(/^At/, "at")}`;
}

export function cureInWords({ suggestion, needs, fix }: Finding): string {
  return suggestion ? `Use: ${suggestion}${needs ? `\n(${needs})` : ""}` : `Fix: ${fix}`;
}

function describe(finding: Finding): string {
  const { file, line, column, code, suggestion } = finding;
  // A line that does not start with the code is minified, and needs its column.
  const place = `${file}:${line}${column > code.length + 40 ? `:${column}` : ""}`;
  const cure = suggestion ? `Use: ${suggestion}` : wrap(cureInWords(finding), 7);
  return printable(
    `${place}   ${code}\n  ${wrap(causeAndEffect(finding), 2)}\n  ${cure}\n`.replaceAll("\t", " "),
  );
}

function headline({ findings, designFps }: Omit<PageReport, "summary">): string {
  const [worst] = findings;
  if (!worst) return `This game plays the same at other frame rates as at ${designFps} fps.`;
  const how = worst.severity === "slight" ? "only slightly " : "";
  return `${worst.effect?.split(",")[0]} this game plays ${how}differently from ${designFps} fps.`;
}

export function summarisePage(report: Omit<PageReport, "summary">): string {
  const { findings, ignored, functions, notes, seconds, passed } = report;
  const unlisted = findings.length - MOST_SHOWN;
  const ran =
    functions.all > 0
      ? ` ran ${functions.ran} of its ${counted(functions.all, "function")} (${percent(functions.ran / functions.all)})`
      : "";
  const counts = [
    counted(findings.length, "finding"),
    ignored > 0 && `${ignored} set aside`,
  ].filter(Boolean);
  return [
    `${headline(report)}\n`,
    ...findings.slice(0, MOST_SHOWN).map(describe),
    ...(unlisted > 0 ? [`and ${unlisted} more; --json lists them all\n`] : []),
    ...(findings.some(({ needs }) => needs) ? [HOW_TO_GET_DT] : []),
    ...notes.map((note) => `${wrap(printable(note))}\n`),
    `${passed ? "Passed" : "Failed"}: ${counts.join(", ")}. ${seconds} s of play on each of 4 displays${ran}.\n`,
  ].join("\n");
}
