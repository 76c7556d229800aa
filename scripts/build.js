// Builds dist/ from web/ and the tracked WebAssembly, so it needs no C compiler.
import { rm } from "node:fs/promises";
import { build } from "esbuild";
import { buildCommand } from "./command.js";
import { buildLibrary } from "./library.js";
import { buildLoopScripts } from "./loop.js";
import { noteBundledPackages, writeNotices } from "./notices.js";
import { writeProbeScript } from "./probe.js";
import { writeRecords } from "./records.js";
import { writeSchema } from "./schema.js";
import { buildSite, cssAsText } from "./site.js";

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

await buildLoopScripts(shared);
await writeProbeScript(shared);
await buildLibrary(shared);
await buildCommand(shared);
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
