import { columnHeading, TABLE_NAMES, type Table, tables } from "../../core/tables.js";
import { csvLine, tableToCsv } from "../../text/csv.js";
import { type Command, EXIT } from "../command.js";
import { choiceIn } from "../flags.js";
import { FORMAT_FLAGS, formatIn, formatTable, print, printJson, wrap } from "../output.js";

const asText = ({ title, columns, rows }: Table) =>
  `${title}\n\n${formatTable([columns.map(columnHeading), ...rows], "  ")}`;

const asTitledCsv = (table: Table) => csvLine([table.title]) + tableToCsv(table);

export const command: Command = {
  usage: "[NAME...] [options]",
  about: wrap(`Without a name it prints them all: ${TABLE_NAMES.join(", ")}.`),
  flags: FORMAT_FLAGS,
  operands: [0, Infinity],
  examples: ["tables", "tables fall spring", "tables bounce --csv"],
  async main(args) {
    const format = formatIn(args);
    const names = args.operands.map((name) => choiceIn(name, TABLE_NAMES, "a table"));
    const found = await tables(names.length > 0 ? names : TABLE_NAMES);
    const asCsv = found.length > 1 ? asTitledCsv : tableToCsv;
    if (format === "json") await printJson(found);
    else await print(found.map(format === "csv" ? asCsv : asText).join("\n"));
    return EXIT.fine;
  },
};
