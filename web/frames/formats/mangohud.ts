// MangoHud's log: two rows about the machine, and then a table whose `elapsed` is in ns.
// `frametime` was in µs until 2023 and is in ms since, so its unit is left for `elapsed` to settle.
import type { TableFormat } from "../types.js";

export const MANGOHUD: TableFormat = {
  isHeader: (names) =>
    ["fps", "frametime", "elapsed"].every((name) => names.includes(name)) &&
    names.some((name) => /^[cg]puload$/.test(name)),
  lengths: [["frametime"]],
  clocks: ["elapsed"],
  clockUnit: "ns",
  everyFrameAdvice: "set log_interval=0 in MangoHud to log every frame",
};
