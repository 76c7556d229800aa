import { counted } from "../../text/counts.js";
import { type Art, drawCrowd, energyText } from "../art.js";
import { scale } from "../pen.js";

export const art: Art = {
  layout: "tiles",
  key: () => "Each dot is a body. The large one is measured.",
  readout: (live) => `${counted(live.settings.bodies, "body", "bodies")}, ${energyText(live)}`,
  draw(easel, live, box) {
    const { reading, index } = live;
    const { shown, exact } = reading as Record<"shown" | "exact", [number, number]>;
    const { width, height } = live.landmarks;
    const x = scale(0, width, box.x, box.x + box.width);
    const y = scale(0, height, box.y + box.height, box.y);
    drawCrowd(easel, live, box, [0, width, 0, height]);
    easel.pen.body(index, x(shown[0]), y(shown[1]), 12);
    easel.pen.ghost(index, x(exact[0]), y(exact[1]), 12);
  },
};
