// Builds dist/ from web/ and the tracked WebAssembly, so it needs no C compiler.
import { rm } from "node:fs/promises";
import { build } from "esbuild";
import { buildLoopScripts } from "./loop.js";
import { noteBundledPackages, writeNotices } from "./notices.js";
import { writeRecords } from "./records.js";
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
await writeRecords();

/** @type {import("esbuild").BuildOptions} */
const library = { ...shared, outdir: "dist/lib", format: "esm", splitting: true, minify: true };
// These share a core, and so one InputError. The loop stays a file that can be copied by itself.
const headless = { index: "web/index.ts", testing: "web/testing/index.ts" };
const loop = "web/loop/index.ts";
await build({ ...library, entryPoints: headless, chunkNames: "core-[hash]" });
await build({ ...library, entryPoints: { loop } });
await build({
  ...library,
  entryPoints: { element: "web/element/module.ts" },
  chunkNames: "element-[name]-[hash]",
});
await writeTypes([...Object.values(headless), loop, "web/element/types.ts"]);

// Node starts one CommonJS file a third sooner than modules. Each subcommand in it still runs, and
// loads the parts of Node that it needs, only when it is asked for.
await build({
  ...shared,
  entryPoints: ["web/cli/main.ts"],
  outfile: "dist/lib/cli.cjs",
  platform: "node",
});

await buildLoopScripts(shared);
await buildSite(shared);
await Promise.all(["dist/lib", "dist/site"].map(writeNotices));

if (process.argv.includes("--modules")) {
  await build({
    ...shared,
    entryPoints: ["web/**/*.ts"],
    outdir: "build/web",
    format: "esm",
    platform: "node",
    packages: "external",
    splitting: true,
  });
}
