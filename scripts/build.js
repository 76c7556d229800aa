// Builds dist/ from web/ and the tracked WebAssembly, so it needs no C compiler.
import { rm } from "node:fs/promises";
import { build } from "esbuild";
import { writeSchema } from "./schema.js";
import { buildSite, cssAsText } from "./site.js";

/** @type {import("esbuild").BuildOptions} */
const shared = {
  bundle: true,
  target: "es2022",
  loader: { ".wasm": "binary" },
  plugins: [cssAsText],
  logLevel: "warning",
};

await Promise.all(
  ["dist/lib", "dist/site", "build/web"].map((path) => rm(path, { recursive: true, force: true })),
);

await writeSchema();

await build({
  ...shared,
  entryPoints: {
    index: "web/index.ts",
    loop: "web/loop/index.ts",
    testing: "web/testing/index.ts",
  },
  outdir: "dist/lib",
  format: "esm",
  minify: true,
});

await build({
  ...shared,
  entryPoints: { cli: "web/cli/main.ts" },
  outdir: "dist/lib",
  chunkNames: "cli-[name]-[hash]",
  format: "esm",
  platform: "node",
  splitting: true,
  minify: true,
});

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
