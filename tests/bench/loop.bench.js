// What timestep-lab/loop costs: its download and one frame() call.
import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { createClock } from "../../dist/lib/loop.js";
import { atMost, heading, limit, medianMs, report } from "./report.js";

const FRAMES = 1e6;

async function microsecondsPerFrame(timestampOf) {
  const timestamps = Float64Array.from({ length: FRAMES }, (_, frame) => timestampOf(frame));
  const ms = await medianMs(() => {
    const clock = createClock();
    // Keeping each result stops the compiler from skipping its allocation.
    const kept = [];
    for (let frame = 0; frame < FRAMES; frame++) kept[0] = clock.frame(timestamps[frame]);
    return kept;
  });
  return (ms * 1000) / FRAMES;
}

heading("The paced loop");
for (const file of ["lib/loop.js", "site/timestep-lab-loop.js", "site/timestep-lab-pace.js"]) {
  const bytes = readFileSync(new URL(`../../dist/${file}`, import.meta.url));
  report(`dist/${file}, gzipped`, gzipSync(bytes).length / 1000, "kB", limit(7));
}
for (const [name, timestampOf] of [
  ["60 Hz on a 1 ms clock", (frame) => Math.floor((frame * 1000) / 60)],
  ["irregular frames", (frame) => frame * 14 + 6 * Math.sin(frame * frame)],
]) {
  report(
    `frame(), ${name}`,
    await microsecondsPerFrame(timestampOf),
    "µs",
    atMost({ goal: 0.2, reached: 0.17 }),
  );
}
