// Timing and reporting that every benchmark shares.

export const percentile = (values, share) =>
  values.toSorted((a, b) => a - b)[Math.min(values.length - 1, Math.floor(values.length * share))];

export const median = (values) => percentile(values, 0.5);

/** The median time of `work` in ms, after one run to warm up. */
export async function medianMs(work, runs = 7) {
  const times = [];
  for (let run = 0; run <= runs; run++) {
    const start = performance.now();
    await work();
    times.push(performance.now() - start);
  }
  return median(times.slice(1));
}

export const heading = (text) => console.log(`\n## ${text}\n`);

/** Prints one figure against its budget. A miss fails `make bench`. */
export function report(what, value, unit, { atMost, atLeast } = {}) {
  const met = value <= (atMost ?? Infinity) && value >= (atLeast ?? -Infinity);
  const budget = atMost !== undefined ? `at most ${atMost}` : atLeast && `at least ${atLeast}`;
  const verdict = budget ? `${met ? "ok  " : "MISS"} (${budget})` : "";
  console.log(`${what.padEnd(72)} ${`${+value.toPrecision(3)} ${unit}`.padEnd(12)} ${verdict}`);
  if (!met) process.exitCode = 1;
}
