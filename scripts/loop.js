// Builds the classic scripts that a game takes home: the loop, and the script that paces an old game.
import { build } from "esbuild";

/** @param {import("esbuild").BuildOptions} shared */
export async function buildLoopScripts(shared) {
  const options = { ...shared, outdir: "dist/site", minify: true };
  await Promise.all([
    build({
      ...options,
      entryPoints: { "timestep-lab-loop": "web/loop/index.ts" },
      globalName: "timestepLabLoop",
    }),
    build({ ...options, entryPoints: { "timestep-lab-pace": "web/loop/pace.ts" } }),
  ]);
}
