// Height against time, so that each lane's hops can be laid over the exact ones.
import type { Field } from "../../core/reading.js";
import { type Art, drawCrowd, lengthText, mostOf, NEGLIGIBLE } from "../art.js";
import { scale } from "../pen.js";

export const art: Art = {
  layout: "rows",
  rowHeight: 100,
  key: () => "Height against time. Dashed: the exact answer.",
  readout(live) {
    const error = live.reading.meanError ?? 0;
    return error < NEGLIGIBLE ? "exact" : `${lengthText(live, error)} off on average`;
  },
  draw(easel, live, box) {
    const { pen, simulation, reach } = easel;
    const { lane, reading, settings, index } = live;
    const top = reach(
      "top",
      mostOf(simulation, (one) => Math.max(one.settings.height, one.reading.shown as number)),
    );
    const floor = box.y + box.height - 7;
    const crowdWidth = mostOf(simulation, (one) => one.settings.bodies) > 1 ? box.width / 3 : 0;
    const crowdX = box.x + box.width - crowdWidth;
    const x = scale(0, settings.seconds, box.x + 10, crowdX - 10);
    const y = scale(0, top, floor, box.y + 8);
    const trail = (field: Field) => lane.series(field).flatMap((point) => [x(point.x), y(point.y)]);

    drawCrowd(easel, live, { x: crowdX, width: crowdWidth, y: y(top), height: floor - y(top) }, [
      0,
      1,
      0,
      top,
    ]);
    pen.rect(box.x, floor + 5, box.width, 2, pen.palette.muted);
    pen.line(trail("shown"), pen.colourOf(index), { width: 2 });
    pen.line(trail("exact"), pen.palette.ink, { dashed: true, opacity: 0.7 });
    pen.body(index, x(reading.seconds), y(reading.shown as number), 10);
    pen.ghost(index, x(reading.seconds), y(reading.exact as number), 10);
  },
};
