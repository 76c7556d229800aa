// Writes dist/lib/cli.cjs. It is CommonJS, which Node starts in a third less time than ES modules.
// A subcommand's code runs, and loads the parts of Node that it needs, only when it is asked for.
import { build } from "esbuild";
import { EXTERNAL } from "./library.js";

/**
 * Large packages that few subcommands need. Each is a file of its own beside cli.cjs, since Node
 * parses the whole of a file at each start, and 300 kB take it about 5 ms.
 */
const SET_APART = ["acorn", "magic-string", "parse5", "@jridgewell/trace-mapping"];

/** @param {import("esbuild").BuildOptions} shared */
export async function buildCommand(shared) {
  /** @type {import("esbuild").BuildOptions} */
  const forNode = {
    ...shared,
    outdir: "dist/lib",
    outExtension: { ".js": ".cjs" },
    platform: "node",
    external: EXTERNAL,
  };
  /** @param {string} name */
  const fileOf = (name) => `cli-${name.replace(/\W/g, "-")}`;
  /** @type {import("esbuild").Plugin} */
  const requireApart = {
    name: "require-apart",
    setup: (files) =>
      files.onResolve({ filter: /^[^.]/ }, ({ path }) =>
        SET_APART.includes(path) ? { path: `./${fileOf(path)}.cjs`, external: true } : null,
      ),
  };
  await build({
    ...forNode,
    entryPoints: SET_APART.map((name) => ({ in: name, out: fileOf(name) })),
  });
  await build({
    ...forNode,
    entryPoints: { cli: "web/cli/main.ts", "module-thread": "web/cli/module-thread.ts" },
    plugins: [requireApart, ...(shared.plugins ?? [])],
  });
}
