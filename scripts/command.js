// Writes dist/lib/cli.cjs, and a file beside it for each part that only some subcommands need.
// Node parses the whole of a file that it loads, at about 2 ms for each 100 kB, and the parts come
// to over 1 MB. They are CommonJS, which Node starts in a third less time than ES modules.
import { rm } from "node:fs/promises";
import { build } from "esbuild";
import { EXTERNAL, writeCommonJsTwins } from "./library.js";

/** @param {import("esbuild").BuildOptions} shared */
export async function buildCommand(shared) {
  /** @type {import("esbuild").BuildOptions} */
  const forNode = { ...shared, outdir: "dist/lib", platform: "node", external: EXTERNAL };
  const { metafile } = await build({
    ...forNode,
    entryPoints: { cli: "web/cli/main.ts" },
    chunkNames: "cli-[name]-[hash]",
    format: "esm",
    splitting: true,
    metafile: true,
  });
  const modules = Object.keys(metafile.outputs);
  // Not minified, so that the stack in a report of a bug has names in it.
  await writeCommonJsTwins(modules, { minify: false });
  await Promise.all(modules.map((path) => rm(path)));
  // Built apart, since it must keep the import() with which it loads a user's ES module.
  await build({
    ...forNode,
    entryPoints: ["web/cli/module-thread.ts"],
    outExtension: { ".js": ".cjs" },
  });
}
