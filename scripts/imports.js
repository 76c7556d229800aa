// Lints the imports of web/ and the includes of c_src/: they must run one way, with no cycle.
// An import of types counts, and so does import(), since a reader has to follow both.
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { posix } from "node:path";

/**
 * The folders that each folder stands on. It may import those, and whatever they stand on.
 * @type {Record<string, Record<string, string[]>>}
 */
const STANDS_ON = {
  c_src: {
    base: [],
    paced: [],
    tables: ["base"],
    physics: ["tables"],
    scenes: ["physics"],
    lane: ["scenes", "paced"],
    stats: ["base", "paced"],
    check: ["base"],
    probe: ["check"],
    wasm: ["lane", "stats", "probe"],
  },
  web: {
    core: [],
    text: ["core"],
    loop: ["core"],
    frames: ["text"],
    cards: ["frames"],
    time: ["loop", "text"],
    testing: ["time"],
    probe: ["time"],
    check: ["probe"],
    experiment: ["text"],
    code: ["experiment"],
    view: ["code", "loop"],
    element: ["view"],
    pages: ["element", "cards", "check"],
    cli: ["experiment", "cards", "check"],
    "index.ts": ["cards", "check"],
    "assets.d.ts": [],
  },
};

/** @type {Record<string, string>} A generated file counts as part of `core`, except for these. */
const GENERATED_FOR = { "arts.ts": "view", "rules.ts": "code", "writers.ts": "code" };

const SOURCE = /\.(ts|c|h|def)$/;
const INCLUDE = /^\s*#\s*include\s+"([^"]+)"/gm;
const IMPORT = /(?:\bfrom |\bimport |\bimport\()\s*"(\.[^"]+)"/g;

/** @param {string} file */
function folderOf(file) {
  const [, folder = "", name = ""] = file.split("/");
  return folder === "generated" ? (GENERATED_FOR[name] ?? "core") : folder;
}

/** A C file and its header are one module. @param {string} file */
const moduleOf = (file) => file.replace(/\.h$/, ".c");

/** The files under `root` that `file` names. @param {string} root @param {string} file */
function importsOf(root, file) {
  const found = readFileSync(file, "utf8").matchAll(file.endsWith(".ts") ? IMPORT : INCLUDE);
  return [...found].flatMap(([, name = ""]) => {
    const source = name.replace(/\.js$/, ".ts");
    const path = [posix.dirname(file), root].map((it) => posix.join(it, source)).find(existsSync);
    return path?.startsWith(`${root}/`) ? [path] : [];
  });
}

/** Yields each cycle as a path that ends where it began. @param {Map<string, string[]>} graph */
function* cyclesIn(graph) {
  const seen = new Set();
  /** @param {string} node @param {string[]} path @returns {Generator<string[]>} */
  function* visit(node, path) {
    if (path.includes(node)) yield [...path.slice(path.indexOf(node)), node];
    if (seen.has(node)) return;
    seen.add(node);
    for (const next of new Set(graph.get(node))) yield* visit(next, [...path, node]);
  }
  for (const node of graph.keys()) yield* visit(node, []);
}

/** @param {string} root @param {Record<string, string[]>} standsOn */
function* faultsIn(root, standsOn) {
  /** @type {(from: string, to: string) => boolean} */
  const reaches = (from, to) => from === to || !!standsOn[from]?.some((it) => reaches(it, to));
  const names = readdirSync(root, { recursive: true, encoding: "utf8" }).sort();
  /** @type {Map<string, string[]>} */
  const graph = new Map();
  for (const file of names.filter((it) => SOURCE.test(it)).map((it) => `${root}/${it}`)) {
    const [folder, module] = [folderOf(file), moduleOf(file)];
    if (!standsOn[folder]) yield `${file}: ${folder} has no place in scripts/imports.js`;
    const imported = importsOf(root, file);
    for (const other of imported.filter((it) => !reaches(folder, folderOf(it)))) {
      yield `${file} imports ${other}, but ${folder} does not stand on ${folderOf(other)}`;
    }
    const others = imported.map(moduleOf).filter((it) => it !== module);
    graph.set(module, [...(graph.get(module) ?? []), ...others]);
  }
  for (const cycle of cyclesIn(graph)) yield `a cycle: ${cycle.join(" -> ")}`;
}

for (const [root, standsOn] of Object.entries(STANDS_ON)) {
  for (const fault of faultsIn(root, standsOn)) {
    console.error(fault);
    process.exitCode = 1;
  }
}
