// A check's report as text.
import { formatCell, formatTable, wrap } from "../text/terminal.js";
import { ADVICE } from "./advice.js";
import type { CheckReport, QuantityReport } from "./types.js";

const MOST_ROWS = 30;
const MOST_NAMES = 5;

function row({ name, diagnosis, spread, worst, agreement }: QuantityReport) {
  const { title } = ADVICE[diagnosis];
  if (agreement === "tight") return [name, title, spread, "", ""];
  return [name, title, spread, worst.display, `${formatCell(worst.seconds, 4)} s`];
}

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

function advise(quantities: QuantityReport[], finest: string): string {
  const { name, diagnosis, explanation, fix, figure, worst } = quantities[0] as QuantityReport;
  const [value, expected] = [worst.value, worst.expected].map((it) => formatCell(it ?? "absent"));
  const against = diagnosis === "not-finite" ? "" : `, and ${expected} on ${finest}`;
  const example = `At ${formatCell(worst.seconds, 4)} s, ${formatCell(name)} is ${value} on ${formatCell(worst.display)}${against}.`;
  return [
    `${namesOf(quantities)}: ${ADVICE[diagnosis].title}`,
    `  ${wrap(`${explanation} ${example}`, 2)}`,
    `  Fix: ${wrap(fix ?? "", 7)}`,
    `  See: ${figure}, served by timestep-lab serve\n`,
  ].join("\n");
}

export function summarise(report: Omit<CheckReport, "summary">): string {
  const { quantities, displays, seconds, loop } = report;
  const failed = quantities.filter((it) => !it.independent);
  const shown = [...failed, ...quantities.filter((it) => it.independent)].slice(0, MOST_ROWS);
  const verdict = report.independent
    ? "Independent of the frame rate"
    : `Depends on the frame rate: ${failed.length} of ${quantities.length} observed`;
  const how = `${displays.length} displays, ${formatCell(seconds)} s each`;
  const unlisted = quantities.length - shown.length;
  const heading = ["Quantity", "Diagnosis", "Spread", "Worst display", "At"];
  return [
    `${verdict} (${how}${loop === "paced" ? ", fixed steps" : ""})\n`,
    formatTable([heading, ...shown.map(row)]) + (unlisted > 0 ? `and ${unlisted} more\n` : ""),
    ...group(failed, (it) => [it.diagnosis]).map(([, them]) => advise(them, displays[0] ?? "")),
    ...group(quantities, (it) => it.notes).map(
      ([note, them]) => `${wrap(`Note on ${namesOf(them)}: ${note}`, 2)}\n`,
    ),
  ].join("\n");
}
