// Writes docs/reference.md from the core's tables. Run it after changing them.
import { readFile, writeFile } from "node:fs/promises";
import { pathToFileURL } from "node:url";
import { readSchema } from "./schema.js";

/** @typedef {Awaited<ReturnType<typeof readSchema>>} Schema */

/** @type {Record<string, string>} */
const GROUPS = {
  run: "The run",
  scene: "The scene",
  loop: "The loop",
  display: "The display",
  trouble: "Trouble",
};

/** @param {unknown} name */
const code = (name) => `\`${name}\``;

/** @param {unknown} value */
const shown = (value) => (typeof value === "number" ? +value.toPrecision(4) : code(value));

/** @param {string[]} headings @param {unknown[][]} rows */
const table = (headings, rows) =>
  [headings, headings.map(() => "---"), ...rows]
    .map((cells) => `| ${cells.map((it) => String(it).replaceAll("|", "\\|")).join(" | ")} |`)
    .join("\n");

/** @param {Schema["params"][number]} param */
function allowed({ options, spec, unit }) {
  if (options) return Object.keys(options).map(code).join(", ");
  const { min, max, whole, canBeOff } = /** @type {import("../web/core/specs.js").ParamSpec} */ (
    spec
  );
  return (
    `${min} to ${max} ${unit}`.trim() + (whole ? ", whole" : "") + (canBeOff ? ", or `off`" : "")
  );
}

/** @param {Schema} schema @param {string} group */
function settingsOf({ params, scenes }, group) {
  const rows = params
    .filter(({ spec }) => spec.group === group)
    .map((param) => {
      const { key, help, spec } = param;
      const only = spec.when ? ` Only with ${spec.when.map(code).join(", ")}.` : "";
      return [code(key), allowed(param), shown(scenes[0]?.defaults[key]), help + only];
    });
  return `### ${GROUPS[group]}\n\n${table(["Setting", "Values", "Default", "Meaning"], rows)}`;
}

/** @param {Schema} schema */
function scenesOf({ scenes }) {
  const rows = scenes.map(({ key, help, spec, defaults }) => {
    const changed = Object.entries(defaults)
      .filter(([name, value]) => name !== "scene" && value !== scenes[0]?.defaults[name])
      .map(([name, value]) => `${code(name)} ${shown(value)}`);
    return [code(key), help, spec.unit, spec.uses.map(code).join(", "), changed.join(", ")];
  });
  return table(["Scene", "What happens", "L", "Its settings", "Its own defaults"], rows);
}

/** @param {string} path @param {string} name */
async function constantIn(path, name) {
  const digits = new RegExp(`${name} = ([\\d._e]+);`).exec(await readFile(path, "utf8"))?.[1];
  if (!digits) throw new Error(`${path} no longer defines ${name}`);
  return Number(digits.replaceAll("_", "")).toLocaleString("en");
}

async function limits() {
  /** @type {[string, string, string][]} */
  const sources = [
    ["Frames, or steps, in one run", "c_src/lane/setup.c", "MOST_STEPS"],
    ["Steps times bodies in one run", "c_src/lane/setup.c", "MOST_BODY_STEPS"],
    ["Runs in one sweep", "web/core/sweep.ts", "MOST_RUNS"],
    ["Lanes in one `timestep-lab sweep`", "web/cli/commands/sweep.ts", "MOST_LANES"],
    ["Frames of one display in a check", "web/check/displays.ts", "MOST_FRAMES"],
    ["Frames times quantities in a check", "web/check/observations.ts", "MOST_VALUES"],
  ];
  const rows = sources.map(async ([what, path, name]) => [what, await constantIn(path, name)]);
  return table(["What", "At most"], await Promise.all(rows));
}

export async function referencePage() {
  const schema = await readSchema();
  const fields = schema.fields.map(({ key, type, unit, help }) => [
    code(key),
    code(type),
    unit,
    help,
  ]);
  const parts = [
    "<!-- Generated from c_src/tables by `node scripts/reference.js`. -->\n# Reference",
    "Names are camelCase in JavaScript and JSON, and kebab-case in flags, attributes and links:\n`stepHz` is `--step-hz`. In a unit, L is the scene's unit of length.",
    `## Scenes\n\n${scenesOf(schema)}`,
    "## Settings",
    ...Object.keys(GROUPS).map((group) => settingsOf(schema, group)),
    "## Results",
    "A field that does not apply is `null`. The result of a whole run also has `hash`: 16 hex digits\nover every body's final state, the same on every machine.",
    table(["Field", "Type", "Unit", "Meaning"], fields),
    `## Limits\n\nWork past a limit is refused, with a message that names it.\n\n${await limits()}`,
  ];
  return `${parts.join("\n\n")}\n`;
}

if (import.meta.url === pathToFileURL(process.argv[1] ?? "").href) {
  await writeFile("docs/reference.md", await referencePage());
}
