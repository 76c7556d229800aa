// A check's report as text.
import { formatCell, formatTable, printable, wrap } from "../text/terminal.js";
import { ADVICE, capitalised } from "./advice.js";
import { isWorse } from "./quantity-report.js";
import type { CheckReport, QuantityReport, Verdict } from "./types.js";

const MOST_ROWS = 30;
const MOST_NAMES = 5;
const MOST_EFFECTS = 3;

export const passes = (verdicts: Verdict[], strict: boolean): boolean =>
  !verdicts.some(({ severity }) => isWorse(severity, strict ? "none" : "slight"));

export const worstFirst = (a: Pick<Verdict, "severity">, b: Pick<Verdict, "severity">): number =>
  Number(isWorse(b.severity, a.severity)) - Number(isWorse(a.severity, b.severity));

function namesOf(quantities: QuantityReport[]): string {
  const names = quantities.slice(0, MOST_NAMES).map(({ name }) => formatCell(name));
  const more = quantities.length - names.length;
  return names.join(", ") + (more > 0 ? ` and ${more} more` : "");
}

/** The quantities under each of the keys that they give. */
function group(quantities: QuantityReport[], keysOf: (quantity: QuantityReport) => string[]) {
  const keys = new Set(quantities.flatMap(keysOf));
  return [...keys].map(
    (key) => [key, quantities.filter((it) => keysOf(it).includes(key))] as const,
  );
}

/** For quantities with one severity and one cause. The size comes first. */
function describe(quantities: QuantityReport[]): string {
  const { severity, diagnosis, explanation, fix, figure } = quantities[0] as QuantityReport;
  const effects = quantities.slice(0, MOST_EFFECTS).flatMap(({ effect }) => effect ?? []);
  const cause = `${capitalised(severity)}: ${ADVICE[diagnosis].title} (${namesOf(quantities)}).`;
  return [
    ...effects.map((effect) => wrap(printable(effect))),
    `  ${wrap(`${cause} ${explanation}`, 2)}`,
    `  Fix: ${wrap(fix ?? "", 7)}`,
    `  See: ${figure}, served by timestep-lab serve\n`,
  ].join("\n");
}

function verdictOf({ passed, independent, quantities }: Omit<CheckReport, "summary">): string {
  if (independent) return "Passed: independent of the frame rate";
  const outcome = passed ? "Passed" : "Failed";
  const noticeable = quantities.filter(({ severity }) => severity === "noticeable").length;
  if (noticeable === 0) return `${outcome}: it depends only slightly on the frame rate`;
  return `${outcome}: ${noticeable} of ${quantities.length} observed would be noticed`;
}

export function summarise(report: Omit<CheckReport, "summary">): string {
  const { quantities, displays, seconds, loop, designFps } = report;
  const sorted = [...quantities].sort(worstFirst);
  const differing = sorted.filter((it) => !it.independent);
  const rows = sorted
    .slice(0, MOST_ROWS)
    .map(({ name, severity, diagnosis }) => [name, severity, ADVICE[diagnosis].title]);
  const unlisted = quantities.length - rows.length;
  const how = `${displays.length} displays against ${designFps} fps, ${formatCell(seconds)} s each`;
  return [
    ...group(differing, (it) => [it.severity + it.diagnosis + it.fix]).map(([, them]) =>
      describe(them),
    ),
    formatTable([["Quantity", "Severity", "Diagnosis"], ...rows]) +
      (unlisted > 0 ? `and ${unlisted} more\n` : ""),
    ...group(quantities, (it) => it.notes).map(
      ([note, them]) => `${wrap(`Note on ${namesOf(them)}: ${note}`, 2)}\n`,
    ),
    `${verdictOf(report)} (${how}${loop === "paced" ? ", fixed steps" : ""})\n`,
  ].join("\n");
}
