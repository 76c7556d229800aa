// Results as CSV text. Numbers keep every digit, and no text can become a spreadsheet formula.
import { csvFormatRow } from "d3-dsv";
import type { SweepKey, SweepRow } from "../core/sweep.js";
import { type Cell, columnHeading, type Table } from "../core/tables.js";
import { FIELDS, type Reading } from "../generated/schema.js";

/** A reading or a result, with any columns of the caller's own, such as the lane's name. */
type Row = Reading | Record<string, Cell | [number, number]>;

function asText(cell: Cell | undefined): string {
  const looksLikeFormula = typeof cell === "string" && /^\s*[=+\-@]|^[\t\r]/.test(cell);
  return looksLikeFormula ? `'${cell}` : String(cell ?? "");
}

export const csvLine = (cells: readonly (Cell | undefined)[]): string =>
  `${csvFormatRow(cells.map(asText))}\n`;

const isPoint = (key: string) => FIELDS[key as keyof Reading]?.shape === "POINT";
const isPlanar = (row: Row) => Array.isArray(row.position);

/**
 * The header and then each row, made as they are asked for. The first row gives the columns. If
 * `planar`, a point takes two, such as `positionX` and `positionY`.
 */
export function* csvLines(rows: Iterable<Row>, planar?: boolean): Generator<string, void> {
  let columns: [key: string, axis?: number][] | undefined;
  for (const row of rows as Iterable<Record<string, Cell | number[]>>) {
    if (!columns) {
      const hasAxes = planar ?? isPlanar(row as Row);
      columns = Object.keys(row).flatMap<[string, number?]>((key) =>
        hasAxes && isPoint(key) ? [0, 1].map((axis) => [key, axis]) : [[key]],
      );
      yield csvLine(columns.map(([key, axis]) => key + (axis === undefined ? "" : "XY"[axis])));
    }
    yield csvLine(
      columns.map(([key, axis = 0]) => {
        const value = row[key];
        return Array.isArray(value) ? value[axis] : axis === 0 ? value : null;
      }),
    );
  }
}

export const readingsToCsv = (rows: readonly Row[]): string =>
  [...csvLines(rows, rows.some(isPlanar))].join("");

/** One row for each value and lane. `lanes` holds the columns that tell the lanes apart. */
export function flatSweepRows(
  key: SweepKey,
  rows: readonly SweepRow[],
  lanes: readonly Record<string, Cell>[] = [],
): Row[] {
  // `seconds` is both a setting and a result, and they differ if the run diverged. The setting's
  // column is therefore named `secondsSetting`.
  const column = (name: string) => (name in FIELDS ? `${name}Setting` : name);
  const labelled = (settings: Record<string, Cell>) =>
    Object.fromEntries(Object.entries(settings).map(([name, cell]) => [column(name), cell]));
  // Spreading a result's thirty fields into a new object is many times slower than assigning.
  return rows.flatMap(({ value, results }) =>
    results.map((result, lane) =>
      Object.assign(labelled({ [key]: value, ...lanes[lane] }), result),
    ),
  );
}

export const sweepToCsv = (...sweep: Parameters<typeof flatSweepRows>): string =>
  readingsToCsv(flatSweepRows(...sweep));

export const tableToCsv = ({ columns, rows }: Pick<Table, "columns" | "rows">): string =>
  [columns.map(columnHeading), ...rows].map(csvLine).join("");
