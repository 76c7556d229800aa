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

/**
 * By what factor a figure may be worse than the one reached before it counts as a regression.
 * On a shared machine a time varies by half between runs, and a ratio of two times taken side by
 * side varies by a quarter. Sizes and counts hardly vary, and get `STEADY_SLACK`.
 */
const SLACK = { s: 1.5, ms: 1.5, µs: 1.5, ns: 1.5, x: 1.25, fps: 1.25, MB: 1.25 };
const STEADY_SLACK = 1.05;

/** NaN is within no bound. */
const isWithin = (value, { atMost = Infinity, atLeast = -Infinity }, slack = 1) =>
  value <= atMost * slack && value >= atLeast / slack;

const inWords = ({ atMost, atLeast }) =>
  atMost === undefined ? `at least ${atLeast}` : `at most ${atMost}`;

/**
 * Prints one figure beside its goal. `goal` and `reached` are bounds, such as `{ atMost: 5 }` or
 * `{ atLeast: 2 }`. Missing the goal is only printed. Falling clearly short of `reached`, which is
 * the figure in the docs, fails `make bench`. `slack: 1` makes `reached` a hard limit.
 */
export function report(what, value, unit, { goal, reached, slack, ...unknown } = {}) {
  for (const key of Object.keys(unknown)) throw new Error(`report() has no option ${key}`);
  const hasRegressed = reached && !isWithin(value, reached, slack ?? SLACK[unit] ?? STEADY_SLACK);
  const notes = [
    goal && `goal ${inWords(goal)}: ${isWithin(value, goal) ? "met" : "missed"}`,
    hasRegressed && `REGRESSION from ${inWords(reached)}`,
  ];
  const figure = `${+value.toPrecision(3)} ${unit}`;
  console.log(`${what.padEnd(72)} ${figure.padEnd(12)} ${notes.filter(Boolean).join("; ")}`);
  if (hasRegressed) process.exitCode = 1;
}

/** The options of `report` for a figure where less is better. */
export const atMost = ({ goal, reached }) => ({
  goal: goal === undefined ? undefined : { atMost: goal },
  reached: reached === undefined ? undefined : { atMost: reached },
});

/** The options of `report` for a figure that does not vary between runs, and has a hard limit. */
export const limit = (most) => ({ ...atMost({ goal: most, reached: most }), slack: 1 });
