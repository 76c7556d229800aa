import { ACCEPTED, type Frames } from "../../frames/types.js";
import { type Command, EXIT } from "../command.js";
import { READING_FLAGS, readFrameFile } from "../frame-file.js";
import { formatCell, formatTable, JSON_FLAG, print, printJson } from "../output.js";

function describe({ stats, streams, stream }: Frames): string {
  const amount = (value: number | null, unit = "", none = "") =>
    value === null ? none : `${formatCell(value, 5)} ${unit}`;
  const rows = [
    ["Stream", streams[stream - 1]?.name],
    ["Frames", amount(stats.frames)],
    ["Length", amount(stats.seconds, "s")],
    ["Mean rate", amount(stats.fps, "fps")],
    ["Steady rate", amount(stats.refreshHz, "Hz", "none")],
    ["For a while", amount(stats.otherRefreshHz, "Hz")],
    ["Missed frames", amount(stats.missedFrames)],
    ["Median frame", amount(stats.medianMs, "ms")],
    ["95th percentile", amount(stats.p95Ms, "ms")],
    ["99th percentile", amount(stats.p99Ms, "ms")],
    ["Worst frame", amount(stats.worstMs, "ms")],
    ["Clock tick", amount(stats.clockTickMs, "ms")],
  ];
  return formatTable(rows.filter(([, value]) => value));
}

export const command: Command = {
  usage: "FILE [options]",
  about:
    `FILE is ${ACCEPTED}; - is standard input. It may be gzipped or UTF-16. Bare numbers are ` +
    "milliseconds: timestamps if they keep rising, otherwise frame lengths. What was assumed " +
    "is said on standard error. To replay the frames, use run --frames FILE.",
  flags: { ...JSON_FLAG, ...READING_FLAGS },
  operands: [1, 1],
  examples: [
    "frames Trace.json.gz --json",
    "frames capture.csv --stream dwm.exe",
    "frames times.txt --kind timestamps --unit s",
  ],
  async main(args) {
    const frames = await readFrameFile(args.operands[0] as string, args);
    const { stats, stream, streams } = frames;
    await (args.has("json") ? printJson({ ...stats, stream, streams }) : print(describe(frames)));
    return EXIT.fine;
  },
};
