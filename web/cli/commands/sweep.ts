import { InputError } from "../../core/errors.js";
import { FIELD_KEYS } from "../../core/reading.js";
import { finish } from "../../core/run.js";
import { KEYS, type Key, kebab, type Value } from "../../core/settings.js";
import {
  type Sweep,
  type SweepKey,
  type SweepRow,
  sweepBatches,
  sweepValues,
  withValue,
} from "../../core/sweep.js";
import { counted } from "../../text/counts.js";
import { type Command, EXIT } from "../command.js";
import { type Arguments, choiceIn, numberIn } from "../flags.js";
import { FORMAT_FLAGS, formatCell, formatIn, note, print, withProgress } from "../output.js";
import { noteIdleSettings, settingValue, typedSettings } from "../settings.js";
import { type Lane, WRITERS } from "../sweep-writers.js";

const MOST_LANES = 1000;

const valuesIn = (key: SweepKey, list: string): Value[] =>
  list.split(",").map((text) => (key === "dt" ? numberIn(text, "dt") : settingValue(key, text)));

/** Every combination of the lists. */
function combine(lists: [Key, Value[]][]): Lane[] {
  const count = lists.reduce((product, [, values]) => product * values.length, 1);
  if (count > MOST_LANES) {
    throw new InputError(`these lists make ${count} lanes and the limit is ${MOST_LANES}`);
  }
  return lists.reduce<Lane[]>(
    (lanes, [key, values]) => lanes.flatMap((lane) => values.map((it) => ({ ...lane, [key]: it }))),
    [{}],
  );
}

function rangeIn(args: Arguments, key: SweepKey, listed?: Value[]): Omit<Sweep, "lanes"> {
  const list = args.text("values");
  const isRange = ["from", "to", "count", "log"].some((flag) => args.has(flag));
  if ([listed, list, isRange].filter(Boolean).length > 1) {
    throw new InputError(`give the values of ${kebab(key)} once: as a list, or --from and --to`);
  }
  const [from, to, count] = ["from", "to", "count"].map((flag) => args.number(flag));
  const values = list === undefined ? listed : valuesIn(key, list);
  return { key, values, from, to, count, log: args.has("log") };
}

function planIn(args: Arguments): [shared: Lane, plan: Sweep & { lanes: Lane[] }] {
  const typed = new Map(typedSettings(args).map(([key, text]) => [key, valuesIn(key, text)]));
  const [named] = args.operands;
  const key = named
    ? choiceIn<SweepKey>(named, ["dt", ...KEYS], "the setting to sweep")
    : [...typed].find(([, values]) => values.length > 1)?.[0];
  if (!key) throw new InputError("name a setting to sweep, or give a list such as --fps 30,60,144");
  const others = [...typed].filter(([other]) => other !== key);
  const [shared = {}] = combine(others.filter(([, values]) => values.length === 1));
  const lanes = combine(others.filter(([, values]) => values.length > 1));
  return [shared, { ...rangeIn(args, key, typed.get(key as Key)), lanes }];
}

/** A loop's caps drop time, which a table of positions would pass off as the integrator's error. */
class DroppedTime {
  #runs = 0;
  #example = "";

  lookIn(rows: SweepRow[]): void {
    for (const { value, results } of rows) {
      for (const { droppedSeconds, seconds } of results) {
        if (droppedSeconds < 1e-9) continue;
        this.#runs++;
        this.#example ||= `${formatCell(value)} it dropped ${formatCell(droppedSeconds, 4)} s of ${formatCell(seconds, 4)}`;
      }
    }
  }

  tell(key: SweepKey): void {
    if (this.#runs === 0) return;
    note(
      `in ${counted(this.#runs, "run")} the loop's cap dropped time: at ${kebab(key)} ` +
        `${this.#example}. See --field droppedSeconds`,
    );
  }
}

export const command: Command = {
  usage: "[SETTING] [settings] [options]",
  about:
    "SETTING is any setting below, or dt for the step length in seconds. Without one, the first\n" +
    "setting that has a list of values is swept. Each other list adds columns.",
  flags: {
    from: { value: "N", help: "The first value." },
    to: { value: "N", help: "The last value." },
    count: { value: "N", help: "How many values, both ends included. Default 50." },
    log: { help: "Space the values by a ratio, not a difference." },
    values: { value: "A,B,...", help: "The values to try. For a choice, all of them by default." },
    field: { value: "NAME", help: "The result to tabulate, such as drift. CSV and JSON have all." },
    ...FORMAT_FLAGS,
  },
  takesSettings: true,
  operands: [0, 1],
  examples: [
    "sweep --fps 30,60,144,240 --integrator explicit,semi-implicit,verlet",
    "sweep dt --from 0.03 --to 0.05 --count 21 --scene tunnel --contact overlap,swept",
    "sweep integrator --scene spring",
    "sweep fps --from 1 --to 500 --count 500 --loop accumulator --csv > steps.csv",
  ],
  async main(args) {
    const format = formatIn(args);
    const field = args.choice("field", FIELD_KEYS);
    const [shared, plan] = planIn(args);
    const { key, lanes } = plan;
    const values = sweepValues(plan);
    const writer = WRITERS[format]({ shared, key, values, lanes, field });
    const dropped = new DroppedTime();
    for (const batch of sweepBatches(shared, plan)) {
      const rows = await withProgress((control) => finish(batch, control));
      dropped.lookIn(rows);
      if (!(await print(writer.add(rows)))) return EXIT.fine;
    }
    await print(writer.end());
    noteIdleSettings(
      KEYS.filter((it) => it === key || args.has(kebab(it))),
      lanes.flatMap((lane) =>
        values.slice(0, 10).map((it) => withValue({ ...shared, ...lane }, key, it)),
      ),
    );
    if (format === "text" && field !== "droppedSeconds") dropped.tell(key);
    return EXIT.fine;
  },
};
