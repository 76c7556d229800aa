import type { LiveLane, Simulation } from "../../experiment/simulation.js";
import { counted } from "../../text/counts.js";
import { type Art, driftText, type Easel, mostOf } from "../art.js";
import { formatSeconds } from "../format.js";
import { type Box, scale } from "../pen.js";
import { drawPath, drawRunner, drawTicks, TRACK_MARGIN } from "../track.js";

type Trouble = [seconds: number, text: string];

const CAPTION_HEIGHT = 15;

function troublesOf(simulation: Simulation, { settings }: LiveLane): Trouble[] {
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
  const real = all.filter(({ seconds, value }) => value > 0 && seconds < settings.seconds);
  real.sort((a, b) => a.seconds - b.seconds);
  const captions = new Map<number, string[]>();
  for (const { seconds, kind, value } of real) {
    const text = `${kind} ${formatSeconds(value / 1000)}`;
    captions.set(seconds, [...(captions.get(seconds) ?? []), text]);
  }
  return [...captions].map(([seconds, texts]) => [seconds, texts.join(", ")]);
}

/** Marks each trouble, with a caption in a strip that no runner enters. Returns the rest of `box`. */
function drawTroubles(
  { pen, simulation }: Easel,
  live: LiveLane,
  box: Box,
  x: (position: number) => number,
): Box {
  const troubles = troublesOf(simulation, live);
  const hasCaptions = troubles.length > 0 && box.height > 2 * CAPTION_HEIGHT;
  const track = { ...box, height: box.height - (hasCaptions ? CAPTION_HEIGHT : 0) };
  const bottom = track.y + track.height;
  let clearFrom = box.x + 4;
  for (const [seconds, text] of troubles) {
    const at = x(live.lane.exactAt(seconds).x);
    pen.line([at, box.y, at, bottom], pen.palette.muted, { dashed: true });
    const width = Math.min(pen.measure(text), box.width - 8);
    const left = Math.min(Math.max(at - width / 2, clearFrom), box.x + box.width - 4 - width);
    // A caption that has been pushed clear of its own line would seem to name another.
    if (!hasCaptions || left < clearFrom || left > at) continue;
    clearFrom = left + pen.text(text, left, bottom + CAPTION_HEIGHT / 2 - 1, { width }) + 8;
  }
  return track;
}

/** How far a lane will get, so that the camera need not chase it. */
function expectedEnd({ lane, settings }: LiveLane): number {
  const { seconds, loop, fps, stepHz, hideMs, whenHidden } = settings;
  const leap = loop === "variable" && whenHidden === "run" ? hideMs / 1000 : 0;
  return lane.exactAt(loop === "per-frame" ? (seconds * fps) / stepHz : seconds + leap).x;
}

/** A tick for each frame can be made out only if the track spans a lap, or 2 s at most. */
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
    const track = lap ? box : drawTroubles(easel, live, box, x);
    if (hasTicks(easel.simulation))
      drawTicks(easel, live, track, x, lap && live.reading.seconds - 0.92 * lap);
    else drawPath(easel, live, track, x);
    drawRunner(easel, live, track, x);
  },
};
