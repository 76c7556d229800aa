// Writes dist/types: the declarations of the package's entry points, and only what they import.
// Each is written twice: as .d.ts for `import`, and as .d.cts for `require()`.
import { execFileSync } from "node:child_process";
import { cp, readFile, writeFile } from "node:fs/promises";
import { posix } from "node:path";

const EMITTED = "build/types";
const RELATIVE_IMPORT = /"(\.[^"]*)\.js"/g;

/** @param {string[]} entries Their sources, such as "web/index.ts". */
export async function writeTypes(entries) {
  // Not bin/tsc: early releases of Node 20 cannot run a module that has no extension.
  const compiler = [
    "node_modules/typescript/lib/tsc.js",
    "--ignoreConfig",
    "--noCheck",
    "--strict",
  ];
  const output = ["--declaration", "--emitDeclarationOnly", "--stripInternal", "--outDir", EMITTED];
  const language = ["--module", "nodenext", "--target", "es2023", "--rootDir", "web"];
  execFileSync(process.execPath, [...compiler, ...output, ...language, ...entries], {
    stdio: "inherit",
  });
  const needed = new Set(entries.map((entry) => entry.replace(/^web\/(.*)\.ts$/, "$1")));
  for (const module of needed) {
    await cp(`${EMITTED}/${module}.d.ts`, `dist/types/${module}.d.ts`);
    const text = await readFile(`${EMITTED}/${module}.d.ts`, "utf8");
    await writeFile(`dist/types/${module}.d.cts`, text.replace(RELATIVE_IMPORT, '"$1.cjs"'));
    for (const [, imported = ""] of text.matchAll(RELATIVE_IMPORT)) {
      needed.add(posix.join(posix.dirname(module), imported));
    }
  }
}
