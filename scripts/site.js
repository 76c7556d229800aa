// Builds dist/site. Scripts are classic and carry their WebAssembly, so they also run from file://.
import { copyFile, mkdir, readdir } from "node:fs/promises";
import { build } from "esbuild";

const PAGES = "web/pages";

/** @param {import("esbuild").BuildOptions} shared */
export async function buildSite(shared) {
  const pages = (await readdir(PAGES)).filter((name) => name.endsWith(".html"));
  await mkdir("dist/site", { recursive: true });
  await Promise.all([
    ...pages.map((name) => copyFile(`${PAGES}/${name}`, `dist/site/${name}`)),
    build({
      ...shared,
      entryPoints: [{ in: `${PAGES}/site.css`, out: "site" }],
      outdir: "dist/site",
      format: "iife",
      minify: true,
    }),
  ]);
}
