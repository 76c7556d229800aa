// Bundles the script that goes first into a game's page, as text for whoever serves that page.
import { writeFile } from "node:fs/promises";
import { build } from "esbuild";

/** @param {import("esbuild").BuildOptions} shared */
export async function writeProbeScript(shared) {
  const entryPoints = ["web/probe/page/main.ts"];
  const { outputFiles } = await build({ ...shared, entryPoints, minify: true, write: false });
  const script = JSON.stringify(outputFiles[0]?.text);
  await writeFile(
    "web/generated/probe-script.ts",
    `export const PROBE_SCRIPT: string = ${script};\n`,
  );
}
