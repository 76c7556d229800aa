// The camera closes in on the slab as the body does, to show where each sample lands.
import type { LiveLane } from "../../experiment/simulation.js";
import { type Art, eachRecent, lengthText, mostOf } from "../art.js";
import { scale } from "../pen.js";

function readout(live: LiveLane): string {
  const { tunnelled, hitSeconds, shown } = live.reading;
  if (tunnelled) return "fell through";
  return hitSeconds === null ? `${lengthText(live, shown as number)} to go` : "caught";
}

export const art: Art = {
  layout: "columns",
  key: () => "Faint shapes: where frames found the body.",
  readout,
  draw({ pen, simulation }, live, box) {
    const { reading, settings, index } = live;
    const closeUp = mostOf(simulation, (one) =>
      Math.max(4 * one.settings.thickness, one.settings.height / 4, 0.01),
    );
    const stride = mostOf(simulation, ({ lane }) =>
      Math.max(
        0,
        ...lane
          .series("moved")
          .filter(({ x }) => lane.exactAt(x).x > 0)
          .map(({ y }) => y),
      ),
    );
    const top = Math.max(
      closeUp,
      2 * stride,
      mostOf(simulation, (one) => one.reading.shown as number),
    );
    const bottom = box.y + box.height;
    const y = scale(top, -0.7 * Math.max(closeUp, 2 * stride), box.y + 14, bottom - 22);
    const x = box.x + box.width / 2;

    pen.rect(
      box.x,
      y(0),
      box.width,
      Math.max(y(-settings.thickness) - y(0), 1),
      pen.palette.muted,
      0.45,
    );
    let newer = NaN;
    eachRecent(live, 256, (read) => {
      const at = y(read("position"));
      if (at !== newer && at > box.y - 8 && at < bottom - 18) pen.body(index, x, at, 9, 0.45);
      newer = at;
    });
    const at = y(reading.shown as number);
    if (at < bottom - 18) pen.body(index, x, at, 14);
    else
      pen.text("↓ gone", x, bottom - 9, {
        align: "center",
        bold: true,
        colour: pen.palette.warning,
      });
    pen.ghost(index, x, y(reading.exact as number), 14);
  },
};
