// Writes dist/lib and dist/types: each entry of the package, for `import` and for `require()`.
import { readFile } from "node:fs/promises";
import { build } from "esbuild";
import { writeTypes } from "./types.js";

/**
 * The entries, each by its name in dist/lib. A new one also needs its lines in package.json.
 * Entries of one bundle share their code, so `instanceof InputError` holds across them.
 * @type {Record<string, Record<string, string>>}
 */
const BUNDLES = {
  core: { index: "web/index.ts", testing: "web/testing/index.ts", page: "web/cli/page/index.ts" },
  // Alone, so that it stays one file that can be copied into a game.
  loop: { loop: "web/loop/index.ts" },
  element: { element: "web/element/module.ts" },
};

/** @type {Record<string, string>} The entries whose public types are in a file of their own. */
const TYPES = { element: "web/element/types.ts" };

const { dependencies = {} } = JSON.parse(await readFile("package.json", "utf8"));

/** What is imported at run time, and not bundled: Node itself, and our `dependencies`. */
export const EXTERNAL = ["node:*", ...Object.keys(dependencies)];

/** @type {import("esbuild").Plugin} Leaves every import in place, but renames x.js to x.cjs. */
const requireSiblings = {
  name: "require-siblings",
  setup: (files) =>
    files.onResolve({ filter: /./ }, ({ kind, path }) =>
      kind === "entry-point"
        ? null
        : { path: path.replace(/^(\..*)\.js$/, "$1.cjs"), external: true },
    ),
};

/**
 * esbuild can share chunks between entries only as ES modules, so CommonJS is made from those.
 * @param {string[]} modules
 */
export const writeCommonJsTwins = (modules, { minify = true } = {}) =>
  build({
    entryPoints: modules,
    outdir: "dist/lib",
    outExtension: { ".js": ".cjs" },
    bundle: true,
    format: "cjs",
    target: "es2022",
    minify,
    // Jest refuses import() in CommonJS, so it becomes require() too.
    supported: { "dynamic-import": false },
    plugins: [requireSiblings],
  });

/** @param {import("esbuild").BuildOptions} shared */
export async function buildLibrary(shared) {
  for (const [bundle, entryPoints] of Object.entries(BUNDLES)) {
    const { metafile } = await build({
      ...shared,
      entryPoints,
      chunkNames: `${bundle}-[name]-[hash]`,
      outdir: "dist/lib",
      format: "esm",
      splitting: true,
      minify: true,
      external: EXTERNAL,
      metafile: true,
    });
    await writeCommonJsTwins(Object.keys(metafile.outputs));
  }
  const entries = Object.values(BUNDLES).flatMap(Object.entries);
  await writeTypes(entries.map(([name, source]) => TYPES[name] ?? source));
}
