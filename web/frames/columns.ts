// Which of a table's columns holds the frames, and which others can check it.
import { quote } from "../core/errors.js";
import { isFrameNumber, isRate, isStatistic, meaningOf, plain } from "./headings.js";
import { countsUp, isRising, stepsOf, trendOf, usualOf } from "./trend.js";
import {
  type Contents,
  type FrameOptions,
  FramesError,
  neverFrames,
  notFrames,
  type Series,
  type TableFormat,
} from "./types.js";

export interface Column {
  /** Empty in a file with no header. */
  heading: string;
  index: number;
  /** Its values in the first rows. */
  sample(): Float64Array;
}

export interface Table {
  /** The columns of numbers, and those of times of day such as 16:56:05. */
  columns: Column[];
  timesOfDay: Column[];
  /** How many columns hold anything, text included. */
  width: number;
  format?: TableFormat;
}

export interface Plan {
  contents: Contents;
  /** A frame's number is the sum of these columns. */
  values: Column[];
  clock?: Column;
  rates?: Column;
}

const nameOf = ({ heading, index }: Column): string => (heading ? quote(heading) : `${index + 1}`);

const listed = (columns: Column[]): string =>
  columns.slice(0, 40).map(nameOf).join(", ") + (columns.length > 40 ? ", …" : "");

const named = (columns: Column[], name: string): Column | undefined =>
  columns.find(({ heading }) => heading && plain(heading) === name);

const canHoldFrames = ({ heading }: Column): boolean => !isRate(heading) && !isStatistic(heading);

function wantedColumn(columns: Column[], wanted: string): Column {
  const found =
    named(columns, plain(wanted)) ?? columns.find(({ index }) => index + 1 === Number(wanted));
  if (found) return found;
  const message = `there is no column ${quote(wanted)} of numbers; choose from ${listed(columns)}`;
  throw new FramesError(message, "column");
}

function formatsColumns({ columns, format }: Table): Column[] | undefined {
  return format?.lengths
    .map((parts) => parts.map((name) => named(columns, name)))
    .find((parts): parts is Column[] => parts.every(Boolean));
}

/** Of columns with known headings, the best. One that contradicts `kind` is the last resort. */
function likeliestColumn(columns: Column[], { kind }: FrameOptions): Column | undefined {
  const known = columns
    .map((column) => ({ column, ...meaningOf(column.heading) }))
    .filter(({ rank }) => rank < Infinity)
    .sort((a, b) => a.rank - b.rank);
  return (known.find((it) => !kind || (it.kind ?? kind) === kind) ?? known[0])?.column;
}

function onlyColumn({ columns, width }: Table): Column {
  const others = columns.filter(
    (column) => (width === 1 && !column.heading) || !countsUp(column.sample()),
  );
  const [only] = others;
  if (only && others.length === 1 && (columns.length === width || !only.heading)) return only;
  if (only && !others.some(canHoldFrames)) return only;
  if (!only) throw notFrames(`the only numbers, in ${listed(columns)}, count the rows`);
  if (columns.some(({ heading }) => heading)) {
    const names = listed(others.filter(canHoldFrames));
    throw notFrames(`none of the columns ${names} is known to hold frames`, "column");
  }
  throw new FramesError(
    `there are ${columns.length} columns of numbers and no header; ` +
      "set column to the position of one, or to all if they are a single list",
    "column",
  );
}

/** A summary has a row for each run, or a histogram one for each length, and neither has frames. */
function refuseSummary({ columns }: Table, value: Column | undefined, isTold: boolean): void {
  const statistics = columns.filter(({ heading }) => isStatistic(heading));
  const { isVague = !value, rank } = meaningOf(value?.heading ?? "");
  const isOwnColumn = isTold && rank === Infinity;
  const hasClock = value && isRising(value.sample()) && value.sample().length > 4;
  if (statistics.length > 1 && isVague && !isOwnColumn && !hasClock) {
    throw neverFrames(`this is a summary of many frames, with ${listed(statistics.slice(0, 3))}`);
  }
  // A log of frames may have a column called "count" too, so that one needs sorted lengths as well.
  const isSorted = value && trendOf(value.sample()).falls === 0 && isRising(value.sample());
  const tallies = isSorted ? /^(percentile|quantile|count|frequency)$/ : /^(percentile|quantile)$/;
  const tally = columns.find(({ heading }) => tallies.test(plain(heading)));
  if (tally && value && meaningOf(value.heading).kind === "lengths") {
    throw neverFrames(`this is a summary of frame lengths by ${nameOf(tally)}, in order of size`);
  }
}

function refuseUnfit(value: Column): void {
  if (isRate(value.heading)) {
    throw neverFrames(`${nameOf(value)} holds frame rates, not the times of single frames`);
  }
  if (isStatistic(value.heading)) {
    throw neverFrames(`${nameOf(value)} holds a summary of many frames, not single ones`);
  }
}

/** Frames that are numbered 0, 60, 120, or counted as 60, 59, 60, come sixty to a row. */
function refuseSkippedFrames({ columns }: Table, value: Column): void {
  const frames = columns.find((it) => it !== value && isFrameNumber(it.heading));
  const sample = frames?.sample() ?? new Float64Array();
  if (!frames || sample.length < 4 || !sample.every(Number.isInteger)) return;
  const isTally = !isRising(sample) && isRising(value.sample());
  const perRow = isRising(sample) ? usualOf(stepsOf(sample)) : isTally ? usualOf(sample) : 1;
  if (perRow < 2) return;
  throw neverFrames(`the rows are samples, not frames: ${nameOf(frames)} has ${perRow} to a row`);
}

function clockColumn(table: Table, value: Column): Column | undefined {
  const { columns, timesOfDay, format } = table;
  if (format) return format.clocks.map((name) => named(columns, name)).find(Boolean);
  const clocks = columns.filter((column) => {
    const { rank, kind } = meaningOf(column.heading);
    return column !== value && rank < Infinity && kind !== "lengths" && isRising(column.sample());
  });
  return likeliestColumn(clocks, {}) ?? timesOfDay.find((column) => isRising(column.sample()));
}

/** The columns whose sum is a frame's number. Throws if the table holds no frames. */
function valueColumns(table: Table, options: FrameOptions): [Column, ...Column[]] {
  const { columns, format } = table;
  const told =
    options.column === undefined ? undefined : wantedColumn(columns, `${options.column}`);
  const own = told || options.kind === "timestamps" ? undefined : formatsColumns(table);
  if (own) return own as [Column];
  const likeliest = told ?? likeliestColumn(columns, options);
  if (!format) refuseSummary(table, likeliest, told !== undefined);
  const value = likeliest ?? onlyColumn(table);
  refuseUnfit(value);
  if (!told) refuseSkippedFrames(table, value);
  return [value];
}

/** What a heading means. A tool that we know may mean more by it than the words say. */
function seriesOf({ timesOfDay, format }: Table, parts: Column[]): Series {
  const heading = parts.map((part) => part.heading).join(" + ");
  const { kind, unit } = meaningOf(heading);
  if (timesOfDay.includes(parts[0] as Column)) return { heading, kind: "timestamps", unit: "s" };
  if (format?.clocks.includes(plain(heading))) {
    return { heading, kind: "timestamps", unit: format.clockUnit };
  }
  const isOwn = format?.lengths.some((names) => names.join("") === plain(heading));
  return { heading, kind: isOwn ? "lengths" : kind, unit: unit ?? format?.unit };
}

export function planColumns(table: Table, options: FrameOptions): Plan {
  const values = valueColumns(table, options);
  const series = seriesOf(table, values);
  const kind = options.kind ?? series.kind;
  const isLengths = kind ? kind === "lengths" : !isRising(values[0].sample());
  const clock = isLengths ? clockColumn(table, values[0]) : undefined;
  const rates = table.columns.find(({ heading }) => isRate(heading));
  const contents = {
    values: series,
    clock: clock && { ...seriesOf(table, [clock]), kind: "timestamps" as const },
    rates: rates && { heading: rates.heading },
    format: table.format,
    isGuessed: options.column === undefined && table.columns.length > 1,
  };
  return { contents, values, clock, rates };
}
