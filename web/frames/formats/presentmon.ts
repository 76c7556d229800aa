// PresentMon's CSV, which OCAT, CapFrameX and FrameView also write. Each row is one present.
import { counted } from "../../text/counts.js";
import { plain } from "../headings.js";
import type { RowMerger, TableFormat } from "../types.js";

/** 2.0 has no column of frame lengths: a frame there is the CPU's work and then its wait. */
const LENGTHS = [
  ["msbetweenpresents"],
  ["frametime"],
  ["cpubusy", "cpuwait"],
  ["mscpubusy", "mscpuwait"],
];

/** A row's present: when it was made, or failing that, how long after the one before. */
type Present = string | number;

/** The present of a stream's latest frame of its own, and the lengths of other presents since. */
interface SinceOwnFrame {
  own?: Present;
  generated: Map<Present, number>;
}

/**
 * With frame generation, a driver shows frames of its own between the game's, and each has a row.
 * The game never stepped for those. If one shares its present with a frame of the game's, its row
 * repeats that frame's length. If it has a present of its own, its length is part of the next frame.
 */
function generatedFrameMerger(names: string[], valueAt: number): RowMerger | undefined {
  const typeAt = names.indexOf("frametype");
  // A generated frame is displayed like any other, so a column about the display keeps its row.
  if (typeAt < 0 || names[valueAt]?.includes("display")) return undefined;
  const timeAt = names.findIndex((name) => name.startsWith("timein"));
  const isBetweenPresents = names[valueAt] === "msbetweenpresents";
  const since = new Map<object, SinceOwnFrame>();
  const begin = (stream: object) =>
    since.set(stream, { generated: new Map() }).get(stream) as SinceOwnFrame;
  let generatedRows = 0;
  return {
    columns: [typeAt, timeAt],
    frameIn(cells, value, stream) {
      const type = cells[typeAt] ?? "";
      const isOwn = type === "Application" || /^(application|notset|na|)$/.test(plain(type));
      if (!isOwn) generatedRows++;
      if (!isBetweenPresents) return isOwn ? value : undefined;

      const present = timeAt < 0 ? value : (cells[timeAt] ?? "");
      const last = since.get(stream) ?? begin(stream);
      if (!isOwn) {
        if (present !== last.own && value > 0) last.generated.set(present, value);
        return undefined;
      }
      last.own = present;
      if (last.generated.size === 0) return value;
      last.generated.delete(present);
      const length = [...last.generated.values()].reduce((sum, part) => sum + part, value);
      last.generated.clear();
      return length;
    },
    notes: () =>
      generatedRows > 0 ? [{ text: `Left out ${counted(generatedRows, "generated frame")}.` }] : [],
  };
}

export const PRESENTMON: TableFormat = {
  isHeader: (names) =>
    names.includes("msbetweenpresents") ||
    (names.includes("processid") &&
      LENGTHS.some((parts) => parts.every((it) => names.includes(it)))),
  lengths: LENGTHS,
  unit: "ms",
  // Their units are left open: some versions write ms under "TimeInSeconds".
  clocks: ["timeinseconds", "timeinms", "cpustarttime"],
  rowMerger: generatedFrameMerger,
};
