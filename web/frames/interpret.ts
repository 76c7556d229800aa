// Makes frames of what a reader took from a file, and says what was assumed on the way.
import { quote } from "../core/errors.js";
import { counted } from "../text/counts.js";
import { chooseFrames } from "./agreement.js";
import { withClearedTimestamps } from "./empty-rows.js";
import { readValues } from "./reading.js";
import {
  type FrameOptions,
  type Frames,
  FramesError,
  type Note,
  notFrames,
  type Source,
  type Stream,
} from "./types.js";

function chooseStream(streams: Frames["streams"], wanted: FrameOptions["stream"]): number {
  if (wanted === undefined) return 0;
  const part = `${wanted}`.toLowerCase();
  const isId = /^\d+$/.test(part);
  if (isId && streams[Number(part) - 1]) return Number(part) - 1;
  const found = streams.findIndex(({ name }) =>
    isId ? name.split(/[ (),]+/).includes(part) : name.toLowerCase().includes(part),
  );
  if (found >= 0) return found;
  const names = streams.slice(0, 20).map(({ name }, at) => `${at + 1} ${quote(name)}`);
  throw new FramesError(
    `there is no stream ${quote(wanted)}; choose from ${names.join(", ")}`,
    "stream",
  );
}

export function interpret(source: Source, options: FrameOptions): Frames {
  const sorted = source.streams.toSorted((a, b) => b.values.length - a.values.length);
  if (sorted.length === 0) throw notFrames("there are no frames");
  const counts = sorted.map(({ name, values }) => ({
    name: name.replace(/\p{C}/gu, " ").slice(0, 120),
    frames: values.length,
  }));
  const at = chooseStream(counts, options.stream);
  const stream = sorted[at] as Stream;
  const choice = chooseFrames(source, stream, options);
  const series = { ...choice.series, unit: options.unit ?? choice.series.unit };
  const cleared = withClearedTimestamps(
    choice.values,
    series.kind === "lengths" ? [] : stream.afterEmptyRows,
  );
  const { kind, lengthsMs, stats, notes } = readValues(cleared.values, series, options);

  const assumed: Note[] = [];
  if (source.isGuessed) {
    const name = series.heading ? ` ${quote(series.heading)}` : " that does not count the rows";
    assumed.push({ text: `Read the column${name}.`, setting: "column" });
  }
  assumed.push(...choice.notes, ...source.notes, ...cleared.notes);
  if (counts.length > 1 && options.stream === undefined) {
    const text = `Took the longest of ${counted(counts.length, "stream")}: ${counts[0]?.name}.`;
    assumed.push({ text, setting: "stream" });
  }
  const streams = counts.map(({ name, frames }, index) => ({
    name,
    frames: index === at ? stats.frames : frames - (kind === "timestamps" ? 1 : 0),
  }));
  return { lengthsMs, stats, streams, stream: at + 1, notes: [...assumed, ...notes] };
}
