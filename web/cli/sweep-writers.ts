// A sweep's rows as CSV, JSON or a table. Rows come in batches, and none is kept.
import type { Field } from "../core/reading.js";
import { type Key, kebab, resolve, unitIn, type Value } from "../core/settings.js";
import type { SweepKey, SweepRow } from "../core/sweep.js";
import { FIELDS, PARAMS, SCENES, type Settings } from "../generated/schema.js";
import { csvLines, flatSweepRows } from "../text/csv.js";
import { formatTable } from "./output.js";

export type Lane = Partial<Settings>;

interface Swept {
  shared: Lane;
  key: SweepKey;
  values: Value[];
  lanes: Lane[];
  /** The result that the table was asked to show. */
  field?: Field;
}

/** Each method returns the text that can be printed by then. */
interface Writer {
  add(rows: SweepRow[]): string;
  end(): string;
}

/** What each scene is there to show, where that is not its position. */
const TELLING_FIELD: Partial<Record<Settings["scene"], Field>> = {
  spring: "energyRatio",
  orbit: "energyRatio",
  tunnel: "tunnelled",
  jump: "peak",
};

function csvWriter({ shared, key, values, lanes }: Swept): Writer {
  const scenes =
    key === "scene"
      ? (values as Settings["scene"][])
      : lanes.map((lane) => resolve({ ...shared, ...lane }).scene);
  const isPlanar = scenes.some((scene) => SCENES[scene].dimensions > 1);
  let batches = 0;
  return {
    add(rows) {
      const [header, ...lines] = csvLines(flatSweepRows(key, rows, lanes), isPlanar);
      return (batches++ === 0 ? header : "") + lines.join("");
    },
    end: () => "",
  };
}

function jsonWriter({ key, lanes }: Swept): Writer {
  const indented = (value: unknown) => JSON.stringify(value, null, 2);
  const closing = "\n  ]\n}";
  let batches = 0;
  return {
    add(rows) {
      const text = indented({ key, lanes, rows }).slice(0, -closing.length);
      const opening = indented({ key, lanes, rows: [] }).slice(0, -"]\n}".length);
      return batches++ === 0 ? text : `,${text.slice(opening.length)}`;
    },
    end: () => `${closing}\n`,
  };
}

/** A column's width depends on all of its cells, so the table waits for the end. */
function tableWriter({ shared, key, lanes, field: asked }: Swept): Writer {
  const { scene } = resolve(shared);
  const isOneScene = key !== "scene" && !lanes[0]?.scene;
  const field = asked ?? TELLING_FIELD[scene] ?? "position";
  const withUnit = (label: string, unit = "") =>
    unit && unit !== label && (isOneScene || !unit.startsWith("L"))
      ? `${label} (${unitIn(scene, unit)})`
      : label;
  const measured = withUnit(FIELDS[field].label, FIELDS[field].unit);
  const laneName = (lane: Lane) =>
    Object.entries(lane)
      .map(([name, value]) => (PARAMS[name as Key].options ? value : `${kebab(name)} ${value}`))
      .join(", ");
  const table: Parameters<typeof formatTable>[0] = [
    [
      withUnit(kebab(key), key === "dt" ? "s" : PARAMS[key].unit),
      ...lanes.map((lane) => laneName(lane) || measured),
    ],
  ];
  return {
    add(rows) {
      for (const { value, results } of rows) {
        table.push([
          value,
          ...results.map((it) => (it.status === "diverged" ? it.status : it[field])),
        ]);
      }
      return "";
    },
    end: () => (lanes.length > 1 ? `${measured}\n\n` : "") + formatTable(table),
  };
}

export const WRITERS = { csv: csvWriter, json: jsonWriter, text: tableWriter };
