import type { LiveLane } from "../../core/simulation.js";
import { type Art, driftText, type Easel, mostOf } from "../art.js";
import { counted, formatSeconds, formatShare } from "../format.js";
import { type Box, scale } from "../pen.js";
import { drawTrack, TRACK_MARGIN } from "./track.js";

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
    if (at > clearFrom && box.height > 44)
      clearFrom = at + 8 + pen.text(text, at + 4, box.y + box.height - 8);
  }
}

/** How far a lane will get, so that the camera need not chase it. */
function expectedEnd({ lane, settings }: LiveLane): number {
  const { seconds, loop, fps, stepHz, hideMs, whenHidden } = settings;
  const leap = loop === "variable" && whenHidden === "run" ? hideMs / 1000 : 0;
  return lane.exactAt(loop === "per-frame" ? (seconds * fps) / stepHz : seconds + leap).x;
}

export const race: Art = {
  layout: "rows",
  key: "Hollow: the exact answer. Ticks: where frames drew it. Red: a repeated frame.",
  readout(live) {
    const { alpha, steps, repeatedShare } = live.reading;
    const drift = driftText(live, "ahead", "behind");
    if (alpha === null) return drift;
    if (live.reading.droppedSeconds > 0 || live.settings.stepCostMs > 0)
      return counted(steps, "step");
    const repeats = `${formatShare(Math.round(100 * (repeatedShare ?? 0)) / 100)} of frames repeat`;
    return `${counted(steps, "step")}, ${live.settings.presentation === "latest" ? repeats : drift}`;
  },
  draw(easel, live, box) {
    const { simulation, reach } = easel;
    const { lap } = simulation.experiment;
    const [left, right] = [box.x + TRACK_MARGIN, box.x + box.width - TRACK_MARGIN];
    if (lap) {
      const length = live.lane.exactAt(lap).x || 1;
      const onLap = scale(0, length, left, right);
      return drawTrack(
        easel,
        live,
        box,
        (position) => onLap(position % length),
        live.reading.seconds - 0.92 * lap,
      );
    }
    const ends = (one: LiveLane) => [
      expectedEnd(one),
      one.lane.exactAt(one.settings.seconds).x,
      one.reading.shown as number,
    ];
    const back = reach(
      "back",
      mostOf(simulation, ({ reading }) => -(reading.shown as number)),
    );
    const x = scale(
      -back,
      reach(
        "end",
        mostOf(simulation, (one) => Math.max(...ends(one))),
      ),
      left,
      right,
    );
    drawTroubles(easel, live, box, x);
    drawTrack(easel, live, box, x);
  },
};
