// Copies of this project, for the tests of how it is cloned, linted and installed.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { cpSync, existsSync } from "node:fs";
import { join } from "node:path";

/** Runs a program that must succeed, and gives what it printed. */
export function shell(cwd, program, args, env = {}) {
  // Git's variables, as set in a hook, would point it at this repository.
  const inherited = Object.entries(process.env).filter(
    ([name]) => !/^GIT_(DIR|INDEX|WORK)/.test(name),
  );
  const options = { cwd, encoding: "utf8", env: { ...Object.fromEntries(inherited), ...env } };
  const { status, stdout, stderr } = spawnSync(program, args, options);
  assert.equal(status, 0, `${program} ${args.join(" ")}\n${stdout}${stderr}`);
  return stdout;
}

/** What a commit made now would hold. In a clean tree that is HEAD; in a dirty one, not stale. */
export function copyOfSources(folder) {
  const listed = shell(".", "git", [
    "ls-files",
    "-z",
    "--cached",
    "--others",
    "--exclude-standard",
  ]);
  for (const file of listed.split("\0").filter(existsSync)) cpSync(file, join(folder, file));
  return folder;
}

export function commitAll(folder) {
  const author = ["-c", "user.name=Test", "-c", "user.email=test@example.invalid"];
  shell(folder, "git", ["init", "--quiet"]);
  shell(folder, "git", ["add", "--all"]);
  shell(folder, "git", [...author, "commit", "--quiet", "--no-gpg-sign", "--message=Sources"]);
  return folder;
}
