// Writes dist/lib/cli.cjs, and the files beside it. All are CommonJS, which Node starts in a third
// less time than ES modules.
//
// Node parses the whole of a file that it loads, at about 2 ms for each 100 kB, and the subcommands
// come to over 1 MB. So each is in files of its own. But every file costs 0.3 ms too, and `run`, which
// scripts call in loops, would need 17. It is therefore in cli.cjs, with a copy of all that it uses.
import { readdir, rm } from "node:fs/promises";
import { basename, resolve } from "node:path";
import { build } from "esbuild";
import { EXTERNAL, writeCommonJsTwins } from "./library.js";

const COMMANDS = "web/cli/commands";

/** Never copied, so that `instanceof InputError` holds across the files. */
const ERRORS = "web/core/errors.ts";

/** @param {string} source */
const nameOf = (source) => `cli-${basename(source, ".ts")}`;

/**
 * Leaves these sources out of a bundle, which then loads each from its own file.
 * @param {string[]} sources @param {string} extension
 * @returns {import("esbuild").Plugin}
 */
const setApart = (sources, extension) => ({
  name: "set-apart",
  setup: (files) =>
    files.onResolve({ filter: /^\..*(errors|commands\/\w+)\.js$/ }, ({ path, resolveDir }) => {
      const wanted = resolve(resolveDir, path.replace(/js$/, "ts"));
      const source = sources.find((it) => resolve(it) === wanted);
      return source ? { path: `./${nameOf(source)}${extension}`, external: true } : null;
    }),
});

/** @param {import("esbuild").BuildOptions} shared */
export async function buildCommand(shared) {
  const { plugins = [] } = shared;
  const others = (await readdir(COMMANDS)).filter((name) => name !== "run.ts");
  const apart = [ERRORS, ...others.map((name) => `${COMMANDS}/${name}`)];
  /** @type {import("esbuild").BuildOptions} */
  const forNode = { ...shared, outdir: "dist/lib", platform: "node", external: EXTERNAL };
  const { metafile } = await build({
    ...forNode,
    entryPoints: apart.map((source) => ({ in: source, out: nameOf(source) })),
    chunkNames: "cli-[name]-[hash]",
    format: "esm",
    splitting: true,
    metafile: true,
    plugins: [setApart([ERRORS], ".js"), ...plugins],
  });
  const modules = Object.keys(metafile.outputs);
  // Not minified, so that the stack in a report of a bug has names in it.
  await writeCommonJsTwins(modules, { minify: false });
  await Promise.all(modules.map((path) => rm(path)));

  const asCommonJs = { ...forNode, outExtension: { ".js": ".cjs" } };
  await build({
    ...asCommonJs,
    entryPoints: { cli: "web/cli/main.ts" },
    supported: { "dynamic-import": false },
    plugins: [setApart(apart, ".cjs"), ...plugins],
  });
  // Built alone, since it must keep the import() with which it loads a user's ES module.
  await build({ ...asCommonJs, entryPoints: ["web/cli/module-thread.ts"] });
}
