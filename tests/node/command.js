// Runs the command as its users do.
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";

export const CLI = resolve("dist/lib/cli.cjs");

export const cli = (...args) =>
  spawnSync(process.execPath, [CLI, ...args], {
    encoding: "utf8",
    maxBuffer: 1e8,
    timeout: 60_000,
  });

/** An empty folder that goes when the test does. */
export function scratch(t) {
  const folder = mkdtempSync(join(tmpdir(), "timestep-lab-"));
  t.after(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

/** Starts `serve` until the test ends, and gives the URL that it prints. */
export async function serving(t, program, port = 0) {
  const server = spawn(program, ["serve", "--port", port]);
  t.after(() => server.kill());
  const [line] = await once(server.stdout, "data");
  return /http:\S+/.exec(line)[0];
}
