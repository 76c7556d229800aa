// The file that each tool would write for a run of frames, given their timestamps in ms.
import { lines, table } from "./frame-files.js";
import { traceEvents } from "./made-trace.js";

const inNs = (ms) => Math.round(ms * 1e6) + 314_856_675e6;

/** The length of the frame that begins at timestamp `at`. */
const lengthAt = (stamps, at) => Number((stamps[at + 1] - stamps[at]).toFixed(3));
const frameTable = (header, stamps, cellsAt) =>
  table(header, stamps.length - 1, (at) => cellsAt(lengthAt(stamps, at), at));

/** `elapsedMs` gives each row's clock, and `perMs` is 1000 for the µs of older versions. */
export const mangoHud = (stamps, { elapsedMs = (at) => stamps[at + 1], perMs = 1 } = {}) =>
  "v1\nv0.8.1\n-----SYSTEM INFO-----\nos,cpu,gpu,ram\nLinux,A,B,16000000\n-----FRAME METRICS-----\n" +
  frameTable("fps,frametime,cpu_load,gpu_load,elapsed", stamps, (ms, at) => [
    (1000 / ms).toFixed(3),
    Number((perMs * ms).toFixed(3)),
    20,
    80,
    Math.round(1e6 * elapsedMs(at)),
  ]);

const UNREAL_HEADER = "EVENTS,Exclusive/GameThread/Input,FrameTime,MaxFrameTime,GPUTime";

export const unrealProfile = (stamps, commandLine = " -a, -b") =>
  frameTable(UNREAL_HEADER, stamps, (ms, at) => [
    at % 3 ? "Cmd: a;Cmd: b" : "",
    0.02,
    ms,
    33.3333,
    9,
    ...(at > 5 ? [1, 2] : []),
  ]) +
  `${UNREAL_HEADER},Late/One,Late/Two\n[HasHeaderRowAtEnd],1,[platform],Windows,[commandline],"${commandLine}"\n`;

export function unrealFpsChart(stamps) {
  const columns = "Frame (ms), GT (ms), RT (ms), GPU (ms),DynRes,Context";
  const others = [3, 4, 9, 100, 0];
  const seconds = (at) => ((stamps[at] - stamps[0]) / 1000).toFixed(2);
  return (
    table(`Percentile,${columns}`, 3, (at) => [25 + 25 * at, 16.6 + at / 10, ...others]) +
    frameTable(`Time (sec),${columns}`, stamps, (ms, at) => [seconds(at), ms, ...others])
  );
}

export const gfxinfo = (stamps, window = "a.game/Main") =>
  `Window: ${window}\n50th percentile: 5ms\nHISTOGRAM: 5ms=0 6ms=0\n\n---PROFILEDATA---\n` +
  table("Flags,IntendedVsync,Vsync,OldestInputEvent,", stamps.length, (at) => [
    at % 9 ? 0 : 1,
    inNs(stamps[at]),
    inNs(stamps[at] + 1),
    "9223372036854775807",
    "",
  ]) +
  "---PROFILEDATA---\n\nView hierarchy:\n  30 views, 64.82 kB of render nodes\n";

export const latencyDump = (stamps) =>
  `16666666\n${"0\t0\t0\n".repeat(5)}${lines(
    stamps.map((ms) => [inNs(ms - 20), inNs(ms), inNs(ms - 9)].join("\t")),
  )}\n${inNs(stamps.at(-1) + 5)}\t9223372036854775807\t9223372036854775807\n\n`;

export const chromeTrace = (stamps) => JSON.stringify({ traceEvents: traceEvents(stamps) });

export const jsonLines = (stamps) =>
  `${lines(stamps.map((timestamp, frame) => JSON.stringify({ frame, timestamp, scene: "a}{" })))}\n`;
