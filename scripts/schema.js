// Writes the lane's tables as TypeScript.
import { mkdir, writeFile } from "node:fs/promises";
import { camel, loadTables, optionsIn } from "./tables.js";

/** @param {object} options */
const union = (options) =>
  Object.keys(options)
    .map((key) => `"${key}"`)
    .join(" | ");

/** @typedef {import("./tables.js").Row} Row */

/** @param {Row} row */
function toParam([name, label, unit, help, applies, kind, min, max]) {
  const [group, ...when] = applies.split(" ");
  const options = kind === "CHOICE" ? optionsIn(min) : undefined;
  const [whole, canBeOff] = [kind.includes("WHOLE"), kind.includes("LIMIT")];
  const spec = {
    label,
    group,
    ...(options ? { options } : { min: Number(min), max: Number(max) }),
    ...(unit && { unit }),
    ...(when.length > 0 && { when }),
    ...(whole && { whole }),
    ...(canBeOff && { canBeOff }),
  };
  const type = options ? union(options) : canBeOff ? 'number | "off"' : "number";
  return { key: camel(name), unit, help, options, spec, type };
}

export async function readSchema() {
  const { wasm, rows } = await loadTables();
  const sceneOptions = rows("scene").map(([name, label]) => `${name}=${label}`);
  const sceneRow = ["scene", "Scene", "", "What is simulated.", "run", "CHOICE"];
  const params = [/** @type {Row} */ ([...sceneRow, sceneOptions.join("|")]), ...rows("param")].map(
    toParam,
  );
  const scenes = rows("scene").map(([key, , unit, help], scene) => {
    const defaults = params.map(({ key, options }, param) => {
      const value = wasm.schema_default(scene, param);
      return [key, options ? Object.keys(options)[value] : value === Infinity ? "off" : value];
    });
    const spec = {
      unit,
      dimensions: wasm.schema_dimensions(scene),
      hasEnergy: wasm.schema_has_energy(scene) > 0,
      uses: params.filter((_, param) => wasm.schema_uses(scene, param)).map(({ key }) => key),
    };
    return { key, help, spec, defaults: Object.fromEntries(defaults) };
  });
  /** @param {string} table */
  const listed = (table) => optionsIn(rows(table)[0]?.[0] ?? "");
  const types = {
    POINT: "number | [x: number, y: number]",
    NUMBER: "number",
    MAYBE: "number | null",
    FLAG: "boolean | null",
    STATUS: union(listed("statuses")),
  };
  const fields = rows("field").map(([name, label, unit, help, shape]) => {
    const type = types[/** @type {keyof typeof types} */ (shape)];
    return { key: camel(name), unit, help, type, spec: { label, unit, shape } };
  });
  const faults = Object.fromEntries(rows("fault"));
  return { params, scenes, fields, faults, statuses: listed("statuses"), events: listed("events") };
}

/** @param {string} name @param {{ key: string, unit: string, help: string, type: string }[]} rows */
function declareInterface(name, rows) {
  const members = rows.map(({ key, unit, help, type }) => {
    const inUnit = unit ? ` In ${unit.replace(/^L/, "length")}.` : "";
    return `  /** ${help}${inUnit} */\n  ${key}: ${type};\n`;
  });
  return `export interface ${name} {\n${members.join("")}}\n`;
}

/** @param {string} name @param {string} type @param {unknown} value */
const declare = (name, type, value) =>
  `export const ${name}: ${type} = ${JSON.stringify(value, null, 2)};\n`;

/** @template {{ key: string }} T @param {T[]} rows @param {(row: T) => unknown} pick */
const byKey = (rows, pick) => Object.fromEntries(rows.map((row) => [row.key, pick(row)]));

export async function writeSchema() {
  const { params, scenes, fields, faults, statuses, events } = await readSchema();
  const defaults = scenes[0]?.defaults;
  /** @param {(typeof scenes)[number]} scene */
  const sceneSpec = (scene) => {
    const changed = Object.entries(scene.defaults).filter(([key, it]) => it !== defaults[key]);
    return { ...scene.spec, defaults: Object.fromEntries(changed) };
  };
  const [specs, helps] = [
    /** @param {{ spec: unknown }} row */ (row) => row.spec,
    /** @param {{ help: string }} row */ (row) => row.help,
  ];
  const parts = [
    "// Generated from c_src/tables by scripts/schema.js.",
    'import type { FieldSpec, ParamSpec, SceneSpec } from "../core/specs.js";\n',
    declareInterface("Settings", params),
    declareInterface("Reading", fields),
    declare("PARAMS", "Record<keyof Settings, ParamSpec>", byKey(params, specs)),
    declare("DEFAULTS", "Settings", defaults),
    declare("SCENES", 'Record<Settings["scene"], SceneSpec<Settings>>', byKey(scenes, sceneSpec)),
    declare("FIELDS", "Record<keyof Reading, FieldSpec>", byKey(fields, specs)),
    declare("FAULTS", "string[]", Object.values(faults)),
    declare("NO_MEMORY", "string", faults.TSL_NO_MEMORY),
    declare("STATUSES", 'Reading["status"][]', Object.keys(statuses)),
    declare("EVENTS", `(${union(events)})[]`, Object.keys(events)),
    declare("PARAM_HELP", "Record<keyof Settings, string>", byKey(params, helps)),
    declare("SCENE_HELP", 'Record<Settings["scene"], string>', byKey(scenes, helps)),
  ];
  await mkdir("web/generated", { recursive: true });
  await writeFile("web/generated/schema.ts", parts.join("\n"));
  const names = scenes.map(({ key }) => key);
  await writeSceneIndex(names, "arts", "art", "view/scenes");
  await writeSceneIndex(names, "rules", "rule", "code/scenes");
  await writeSceneIndex(names, "writers", "write", "code/scenes");
}

/**
 * Gathers one export from each scene's file, so that the C table is the only list of scenes.
 * @param {string[]} scenes @param {string} index @param {string} member @param {string} folder
 */
function writeSceneIndex(scenes, index, member, folder) {
  const imports = scenes.map((it) => `import { ${member} as ${it} } from "../${folder}/${it}.js";`);
  const table = `export const ${index.toUpperCase()} = { ${scenes.join(", ")} };`;
  return writeFile(`web/generated/${index}.ts`, [...imports, table, ""].join("\n"));
}
