// Each lane's state and time ledger, as they run.
import type { Field } from "../../core/reading.js";
import { unitIn } from "../../core/settings.js";
import type { Simulation } from "../../experiment/simulation.js";
import { FIELDS } from "../../generated/schema.js";
import { h } from "../../view/dom.js";
import type { Figure } from "../../view/figure.js";
import { scroller, table } from "../parts/table.js";
import { tool } from "./tool.js";

const SHOWN: Field[] = [
  "frames",
  "steps",
  "position",
  "exact",
  "drift",
  "energyRatio",
  "wallSeconds",
  "simulatedSeconds",
  "droppedSeconds",
  "hiddenSeconds",
  "pendingSeconds",
  "gainedSeconds",
  "gameSpeed",
];

const REFRESH_MS = 400;

export const numbersTool = (figure: Figure): HTMLElement =>
  tool("Numbers and the time ledger", (isOpen) => {
    const holder = scroller("Numbers");
    let shown: [Simulation?, string?] = [];
    const refresh = () => {
      const { simulation } = figure.player;
      if (!simulation || !isOpen()) return;
      const { lanes, settings } = simulation;
      const rows = SHOWN.map((field) => {
        const unit = unitIn(settings.scene, FIELDS[field].unit);
        return [
          FIELDS[field].label + (unit && ` (${unit})`),
          ...lanes.map(({ reading }) => reading[field]),
        ];
      });
      // Left alone while nothing moves, so that its text can be selected.
      if (shown[0] === simulation && shown[1] === `${rows}`) return;
      shown = [simulation, `${rows}`];
      const hashes = lanes.map(({ lane, reading }) =>
        reading.status === "running" ? null : lane.hash(),
      );
      const headings = ["Quantity", ...lanes.map(({ label }) => label)];
      holder.replaceChildren(
        table("Each lane now", headings, [...rows, ["Final hash", ...hashes]]),
      );
    };
    refresh();
    setInterval(refresh, REFRESH_MS);
    return [
      holder,
      h("p", { className: "note" }, "Wall time = simulated + dropped + hidden + pending − gained."),
    ];
  });
