// Help, made from the same tables that the flags are read by.
import { allowed, KEYS, type Key, kebab } from "../core/settings.js";
import { DEFAULTS, PARAMS, SCENES } from "../generated/schema.js";
import type { Command } from "./command.js";
import { COMMANDS } from "./command-list.js";
import type { Flags } from "./flags.js";
import { formatCell, formatTable, wrap } from "./output.js";
import { SETTING_FLAGS } from "./settings.js";

const FLAG_WIDTH = 26;

const GROUPS = { run: "Run", scene: "Scene", loop: "Loop", display: "Display", trouble: "Trouble" };

const examples = (lines: string[]) =>
  `Examples:\n${lines.map((line) => `  timestep-lab ${line}\n`).join("")}`;

function listFlags(title: string, flags: Flags): string {
  const lines = Object.entries(flags).map(([name, { help, value, short }]) => {
    const spelling = `  ${short ? `-${short}, ` : ""}--${name} ${value ?? ""}`;
    return `${spelling.padEnd(FLAG_WIDTH - 1)} ${wrap(help, FLAG_WIDTH)}\n`;
  });
  return `${title}:\n${lines.join("")}`;
}

function describeSetting(key: Key): Flags {
  const { value, help } = SETTING_FLAGS[kebab(key)] as Flags[string];
  const unit = PARAMS[key].unit?.replace(/^L/, "length");
  const varies = Object.values(SCENES).some(({ defaults }) => key !== "scene" && key in defaults);
  const initial = varies ? "set by the scene" : formatCell(DEFAULTS[key], 4);
  const range = `${allowed(key)}${unit ? `, in ${unit}` : ""}; default ${initial}`;
  return { [kebab(key)]: { value, help: `${help} (${range})` } };
}

function listSettings(): string[] {
  return Object.entries(GROUPS).map(([group, title]) => {
    const keys = KEYS.filter((key) => PARAMS[key].group === group);
    return listFlags(`${title} settings`, Object.assign({}, ...keys.map(describeSetting)));
  });
}

export function commandHelp(name: string, command: Command): string {
  return [
    `Usage: timestep-lab ${name} ${command.usage}\n`,
    `${COMMANDS[name]?.summary}.\n`,
    ...(command.about ? [`${command.about}\n`] : []),
    examples(command.examples),
    listFlags("Options", command.flags),
    ...(command.takesSettings ? listSettings() : []),
  ].join("\n");
}

export function mainHelp(): string {
  const commands = Object.entries(COMMANDS).map(([name, { summary }]) => [name, summary]);
  return [
    "See, measure and fix why a game behaves differently at another frame rate.\n",
    "Usage: timestep-lab COMMAND [options]\n",
    `Commands:\n${formatTable(commands, "  ")}`,
    examples([
      "run --scene fall --fps 144",
      "sweep --fps 30,60,144 --integrator semi-implicit,verlet",
      "check game.js",
      "run --help",
      "--version",
    ]),
    "Exit status: 0 fine, 1 a check failed or machines disagree, 2 bad usage or input.\n",
  ].join("\n");
}
