// Builds dist/ from web/ and the tracked WebAssembly, so it needs no C compiler.
import { rm, writeFile } from "node:fs/promises";
import { build } from "esbuild";
import { noteBundledPackages, writeNotices } from "./notices.js";
import { writeSchema } from "./schema.js";
import { buildSite, cssAsText } from "./site.js";
import { writeTypes } from "./types.js";

/** @type {import("esbuild").BuildOptions} */
const shared = {
  bundle: true,
  target: "es2022",
  loader: { ".wasm": "binary" },
  plugins: [cssAsText, noteBundledPackages],
  logLevel: "warning",
};

await Promise.all(
  ["dist/lib", "dist/site", "dist/types", "build/web"].map((path) =>
    rm(path, { recursive: true, force: true }),
  ),
);

await writeSchema();

const library = {
  index: "web/index.ts",
  loop: "web/loop/index.ts",
  testing: "web/testing/index.ts",
};
await build({ ...shared, entryPoints: library, outdir: "dist/lib", format: "esm", minify: true });
await writeTypes([...Object.values(library), "web/element/types.ts"]);

// Node starts one CommonJS file a third sooner than modules. Each subcommand in it still runs, and
// loads the parts of Node that it needs, only when it is asked for.
await build({
  ...shared,
  entryPoints: ["web/cli/main.ts"],
  outfile: "dist/lib/cli.cjs",
  platform: "node",
});
await writeFile("dist/lib/cli.js", 'import "./cli.cjs";\n');

await build({
  ...shared,
  entryPoints: { element: "web/element/module.ts" },
  outdir: "dist/lib",
  chunkNames: "element-[name]-[hash]",
  format: "esm",
  splitting: true,
  minify: true,
});

await buildSite(shared);
await Promise.all(["dist/lib", "dist/site"].map(writeNotices));

if (process.argv.includes("--modules")) {
  await build({
    ...shared,
    entryPoints: ["web/**/*.ts"],
    outdir: "build/web",
    format: "esm",
    platform: "node",
    splitting: true,
  });
}
