import type { LiveLane, Simulation } from "../../experiment/simulation.js";
import { type Art, driftText, type Easel, mostOf } from "../art.js";
import { counted, formatSeconds } from "../format.js";
import { type Box, scale } from "../pen.js";
import { drawPath, drawRunner, drawTicks, TRACK_MARGIN } from "../track.js";

function troublesOf(
  { simulation }: Easel,
  { settings }: LiveLane,
): [seconds: number, text: string][] {
  const { troubleAt, hitchMs, hideMs, clockJumpMs } = settings;
  const all = [
    { seconds: troubleAt, kind: "hitch", value: hitchMs },
    { seconds: troubleAt, kind: "hidden", value: hideMs },
    {
      seconds: troubleAt,
      kind: `clock set ${clockJumpMs < 0 ? "back" : "on"}`,
      value: Math.abs(clockJumpMs),
    },
    ...simulation.interruptions,
  ];
  const real = all.filter(({ value }) => value > 0);
  return real.map(({ seconds, kind, value }) => [
    seconds,
    `${kind} ${formatSeconds(value / 1000)}`,
  ]);
}

function drawTroubles(
  easel: Easel,
  live: LiveLane,
  box: Box,
  x: (position: number) => number,
): void {
  const { pen } = easel;
  let clearFrom = -Infinity;
  for (const [seconds, text] of troublesOf(easel, live).sort(([a], [b]) => a - b)) {
    const at = x(live.lane.exactAt(seconds).x);
    pen.line([at, box.y, at, box.y + box.height], pen.palette.muted, { dashed: true });
    if (at > clearFrom && box.height > 36)
      clearFrom = at + 8 + pen.text(text, at + 4, box.y + box.height - 8);
  }
}

/** How far a lane will get, so that the camera need not chase it. */
function expectedEnd({ lane, settings }: LiveLane): number {
  const { seconds, loop, fps, stepHz, hideMs, whenHidden } = settings;
  const leap = loop === "variable" && whenHidden === "run" ? hideMs / 1000 : 0;
  return lane.exactAt(loop === "per-frame" ? (seconds * fps) / stepHz : seconds + leap).x;
}

/** Frames can be told apart if there are few enough of them on the track. */
const hasTicks = ({ experiment, settings }: Simulation): boolean =>
  Boolean(experiment.lap) || settings.seconds <= 2;

function readout(live: LiveLane): string {
  const { alpha, steps, frameSteps, repeatedShare, seconds, shownSeconds } = live.reading;
  const { stepCostMs, presentation } = live.settings;
  if (alpha === null) return driftText(live, "ahead", "behind");
  // The greater of two frames, as one may fall between steps or be cut short by the run's end.
  if (stepCostMs > 0)
    return `${counted(Math.max(frameSteps, live.lane.recent("frameSteps", 1) || 0), "step")} a frame`;
  const repeats = `${Math.round(100 * (repeatedShare ?? 0))}% of frames repeat`;
  const lag = Math.round(1e4 * (seconds - shownSeconds)) / 1e4;
  const lateness =
    lag === 0 ? "on time" : `${formatSeconds(Math.abs(lag))} ${lag > 0 ? "late" : "early"}`;
  return `${counted(steps, "step")}, ${repeats}${presentation === "latest" ? "" : `, ${lateness}`}`;
}

function wholeTrack({ simulation, reach }: Easel): [start: number, end: number] {
  const furthest = (one: LiveLane) =>
    Math.max(
      expectedEnd(one),
      one.lane.exactAt(one.settings.seconds).x,
      one.reading.shown as number,
    );
  const back = reach(
    "back",
    mostOf(simulation, ({ reading }) => -(reading.shown as number)),
  );
  return [-back, reach("end", mostOf(simulation, furthest))];
}

export const art: Art = {
  layout: "rows",
  key: (simulation) =>
    `Hollow: the exact answer.${hasTicks(simulation) ? " Tick: a frame. Red: a repeat." : ""}`,
  readout,
  draw(easel, live, box) {
    const { lap } = easel.simulation.experiment;
    const [start, end] = lap ? [0, live.lane.exactAt(lap).x || 1] : wholeTrack(easel);
    const onTrack = scale(start, end, box.x + TRACK_MARGIN, box.x + box.width - TRACK_MARGIN);
    const x = lap ? (position: number) => onTrack(position % end) : onTrack;
    if (!lap) drawTroubles(easel, live, box, x);
    if (hasTicks(easel.simulation))
      drawTicks(easel, live, box, x, lap && live.reading.seconds - 0.92 * lap);
    else drawPath(easel, live, box, x);
    drawRunner(easel, live, box, x);
  },
};
