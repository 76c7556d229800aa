// The classic experiments, worked out on the spot.
import { columnHeading, tables } from "../../core/tables.js";
import { tableToCsv } from "../../text/csv.js";
import { button, h } from "../../view/dom.js";
import { download } from "../parts/download.js";
import { scroller, table } from "../parts/table.js";
import { jobButton, tool } from "./tool.js";

export const tablesTool = (): HTMLElement =>
  tool("Reference tables", () => {
    const holder = h("div", { className: "tables" });
    const job = jobButton("Compute again", async (control) => {
      const sections = (await tables(undefined, control)).map((data) => {
        const saveCsv = () => download(`${data.name}.csv`, tableToCsv(data), "text/csv");
        const save = button("Save as CSV", saveCsv, { "aria-label": `Save as CSV: ${data.title}` });
        const numbers = scroller(
          data.title,
          table(data.title, data.columns.map(columnHeading), data.rows),
        );
        return h("div", { className: "stack" }, numbers, h("div", {}, save));
      });
      holder.replaceChildren(...sections);
    });
    job.start();
    return [holder, job.element];
  });
