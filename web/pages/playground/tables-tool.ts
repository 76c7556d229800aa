// The classic experiments, worked out on the spot.
import { columnHeading, tables, tableToCsv } from "../../core/tables.js";
import { h } from "../../view/dom.js";
import { download } from "../../view/download.js";
import { jobButton, scroller, table, tool } from "./tool.js";

export const tablesTool = (): HTMLElement =>
  tool("Reference tables", () => {
    const holder = h("div", { className: "tables" });
    const job = jobButton("Compute again", async (control) => {
      const sections = (await tables(undefined, control)).map((data) => {
        const save = h(
          "button",
          { type: "button", "aria-label": `Save as CSV: ${data.title}` },
          "Save as CSV",
        );
        save.onclick = () => download(`${data.name}.csv`, tableToCsv(data), "text/csv");
        const numbers = scroller(
          data.title,
          table(data.title, data.columns.map(columnHeading), data.rows),
        );
        return h("div", { className: "stack" }, numbers, h("div", {}, save));
      });
      holder.replaceChildren(...sections);
    });
    job.querySelector("button")?.click();
    return [holder, job];
  });
