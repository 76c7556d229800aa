// Builds the classic scripts that a game takes home: the loop, and the script that paces an old game.
import { readFile, writeFile } from "node:fs/promises";
import { build } from "esbuild";

/** @param {import("esbuild").BuildOptions} shared */
export async function buildLoopScripts(shared) {
  await build({
    ...shared,
    entryPoints: {
      "timestep-lab-loop": "web/loop/classic.ts",
      "timestep-lab-pace": "web/loop/pace.ts",
    },
    outdir: "dist/site",
    minify: true,
  });
  // The page that the playground offers to copy carries the loop inside it. game.html hands the
  // pacing script to a sandbox, which may not load a file from the disk.
  for (const name of ["loop", "pace"]) {
    const script = JSON.stringify(await readFile(`dist/site/timestep-lab-${name}.js`, "utf8"));
    await writeFile(
      `web/generated/${name}-script.ts`,
      `export const ${name.toUpperCase()}_SCRIPT: string = ${script};\n`,
    );
  }
}
