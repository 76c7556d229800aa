import { type Result, run, samples } from "../../core/run.js";
import { KEYS, matters, type Options, resolve, unitIn } from "../../core/settings.js";
import { FIELDS, PARAMS, type Reading, type Settings } from "../../generated/schema.js";
import { csvLines } from "../../text/csv.js";
import { type Command, EXIT } from "../command.js";
import { FRAMES_FLAGS, framesIn } from "../frame-file.js";
import {
  FORMAT_FLAGS,
  formatCell,
  formatIn,
  formatTable,
  note,
  print,
  printAll,
  printJson,
  withProgress,
} from "../output.js";
import { noteIdleSettings, settingsIn } from "../settings.js";

const ALWAYS_SHOWN: (keyof Reading)[] = ["position", "exact", "drift", "velocity"];
const SHOWN_IF_PRESENT: (keyof Reading)[] = [
  "energyRatio",
  "peak",
  "tunnelled",
  "hitSeconds",
  "frames",
  "steps",
  "simulatedSeconds",
];
const SHOWN_IF_ANY: (keyof Reading)[] = [
  "droppedSeconds",
  "hiddenSeconds",
  "pendingSeconds",
  "gainedSeconds",
];

/** `seconds` is how long the run lasted, which a short recording makes less than its setting. */
function headline(settings: Settings, seconds: number): string {
  const choices = (["scene", "integrator", "smoothing", "contact", "loop"] as const)
    .filter((key) => matters(key, settings))
    .map((key) => PARAMS[key].options?.[settings[key]]);
  const display = settings.display === "modelled" ? `${formatCell(settings.fps)} fps` : "recorded";
  return [...choices, display, `${formatCell(seconds)} s`].join(" · ");
}

function describe(result: Result, settings: Settings): string {
  const lostOrGained = SHOWN_IF_ANY.filter((key) => Math.abs(result[key] as number) > 1e-9);
  const keys: (keyof Reading)[] = [
    ...ALWAYS_SHOWN,
    ...SHOWN_IF_PRESENT.filter((key) => result[key] !== null),
    ...lostOrGained,
    ...(Math.abs(result.gameSpeed - 1) > 1e-9 ? (["gameSpeed"] as const) : []),
  ];
  const rows = keys.map((key) => {
    const { label, unit } = FIELDS[key];
    return [label, `${formatCell(result[key])} ${unitIn(settings.scene, unit)}`];
  });
  if (result.status === "diverged") {
    rows.unshift([
      "Diverged",
      `after ${formatCell(result.seconds)} s; this is the last finite state`,
    ]);
  }
  const seconds = result.status === "diverged" ? settings.seconds : result.seconds;
  return `${headline(settings, seconds)}\n\n${formatTable([...rows, ["Hash", result.hash]])}`;
}

function* jsonArray(items: Iterable<unknown>): Generator<string> {
  let before = "[\n";
  for (const item of items) {
    yield before + JSON.stringify(item);
    before = ",\n";
  }
  yield "\n]\n";
}

async function printResult(options: Options, format: string): Promise<void> {
  const result = await withProgress((control) => run(options, control));
  if (format === "json") await printJson(result);
  else if (format === "csv") await printAll(csvLines([result]));
  else await print(describe(result, resolve(options)));
}

function noteShortRecording({ frames, seconds }: Options): void {
  if (!frames || seconds === undefined) return;
  const recorded = resolve({ frames }).seconds;
  if (recorded > seconds - 1e-9) return;
  note(
    `the frames last only ${formatCell(recorded)} s, so the run ends before --seconds ${seconds}`,
  );
}

export const command: Command = {
  usage: "[settings] [options]",
  flags: {
    ...FORMAT_FLAGS,
    samples: { help: "Print the start and every frame, not only the end: CSV, unless --json." },
    ...FRAMES_FLAGS,
  },
  takesSettings: true,
  examples: [
    "run --scene fall --integrator semi-implicit --loop variable --fps 60 --seconds 10 --json",
    "run --scene spring --integrator explicit",
    "run --scene tunnel --fps 1/0.05",
    "run --loop accumulator --fps 144 --samples > frames.csv",
  ],
  async main(args) {
    const options = { ...settingsIn(args), ...(await framesIn(args)) };
    const format = formatIn(args);
    noteIdleSettings(
      KEYS.filter((key) => key in options),
      [options],
    );
    noteShortRecording(options);
    if (!args.has("samples")) await printResult(options, format);
    else await printAll((format === "json" ? jsonArray : csvLines)(samples(options)));
    return EXIT.fine;
  },
};
