// Runs the programs of web/code on given frames, and returns what they draw.
// A case is { settings, frames }, and a frame is { timestampMs, hiddenMs, keys }.
import { execFile } from "node:child_process";
import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { promisify } from "node:util";
import { loopProgram } from "../../build/web/code/program.js";
import * as timestepLabLoop from "../../build/web/loop/index.js";
import { Patches } from "../../build/web/time/patches.js";

const ROOT = fileURLToPath(new URL("../..", import.meta.url));
const PACED = join(ROOT, "c_src/paced");
const STRICT = "-std=c17 -ffp-contract=off -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Werror";

const run = promisify(execFile);

/** Inside the package, where Node takes a .js file for a module. */
async function inFolder(use) {
  const folder = await mkdtemp(join(ROOT, "build/programs-"));
  try {
    return await use(folder);
  } finally {
    await rm(folder, { recursive: true });
  }
}

/** A lane that pauses also gets the stray frame that Firefox sends to a hidden tab. */
function* happenings({ settings, frames }) {
  for (const { timestampMs, hiddenMs, keys } of frames) {
    if (hiddenMs > 0 && settings.whenHidden === "pause") {
      yield ["hide", timestampMs - hiddenMs, keys];
      yield ["stray", timestampMs - hiddenMs / 2, keys];
      yield ["show", timestampMs, keys];
    }
    yield ["frame", timestampMs, keys];
  }
}

function playInPage(page, what, ms, keys) {
  page.nowMs = ms;
  ["ArrowLeft", "ArrowRight", "Space"].forEach((code, bit) => {
    const type = (keys >> bit) & 1 ? "keydown" : "keyup";
    document.dispatchEvent(Object.assign(new Event(type), { code }));
  });
  if (what === "hide" || what === "show") {
    document.hidden = what === "hide";
    document.dispatchEvent(new Event("visibilitychange"));
    return;
  }
  for (const callback of page.callbacks.splice(0)) callback(ms);
}

async function drawnInPage(path, testCase) {
  await writeFile(path, loopProgram(testCase.settings, "js"));
  const drawn = [];
  const page = { nowMs: 0, callbacks: [] };
  const patches = new Patches();
  const globals = {
    document: Object.assign(new EventTarget(), { hidden: false }),
    requestAnimationFrame: (callback) => page.callbacks.push(callback),
    timestepLabLoop,
    draw: (...position) => drawn.push(position),
  };
  for (const [name, value] of Object.entries(globals)) patches.set(globalThis, name, value);
  patches.set(performance, "now", () => page.nowMs);
  try {
    await import(pathToFileURL(path));
    for (const happening of happenings(testCase)) playInPage(page, ...happening);
    return drawn;
  } finally {
    patches.restore();
  }
}

export const drawnByJavaScript = (cases) =>
  inFolder(async (folder) => {
    const drawn = [];
    for (const [i, each] of cases.entries()) {
      drawn.push(await drawnInPage(join(folder, `${i}.js`), each));
    }
    return drawn;
  });

/** One program, untouched and first in its file, with its public names made its own. */
function hosted({ settings }, i) {
  const program = loopProgram(settings, "c");
  const has = (text) => program.includes(text);
  const names = ["draw", "frame", "set_hidden", "keys"];
  const isPlane = has("draw(double x, double y)");
  const setHidden = `set_hidden(what == 'h'${has("bool hidden, double") ? ", ms" : ""});`;
  return `${names.map((name) => `#define ${name} ${name}_${i}`).join("\n")}
${program}
int printf(const char *, ...);
void draw(double a${isPlane ? ", double b" : ""}) {
  printf("${i} %.17g${isPlane ? " %.17g" : ""}\\n", a${isPlane ? ", b" : ""});
}
void play_${i}(char what, double ms, int held) {
  (void)held;
  ${has("} keys;") ? "keys.left = held & 1; keys.right = held & 2; keys.jump = held & 4;" : ""}
  if (what == 'f') frame(ms);
  ${settings.whenHidden === "pause" ? `else ${setHidden}` : ""}
}
`;
}

const host = (cases) => `#include <stdio.h>
typedef void player(char what, double ms, int held);
player ${cases.map((_, i) => `play_${i}`)};
int main(void) {
  player *players[] = {${cases.map((_, i) => `play_${i}`)}};
  int i, held;
  char what;
  double ms;
  while (scanf("%d %c %lf %d", &i, &what, &ms, &held) == 4) players[i](what, ms, held);
}
`;

/** tsl_paced goes on drawing while paused, so it gets no stray frame. */
function script(testCase, i) {
  const letters = { frame: "f", stray: "f", hide: "h", show: "s" };
  return [...happenings(testCase)]
    .filter(([what]) => what !== "stray" || testCase.settings.loop !== "paced")
    .map(([what, ms, keys]) => `${i} ${letters[what]} ${ms} ${keys}\n`)
    .join("");
}

export const drawnByC = (cases) =>
  inFolder(async (cwd) => {
    const sources = [...cases.map(hosted), host(cases)];
    await Promise.all(sources.map((text, i) => writeFile(join(cwd, `${i}.c`), text)));
    const files = [...sources.keys()].map((i) => `${i}.c`);
    const paced = [`-I${PACED}`, join(PACED, "tsl_paced.c")];
    await run("cc", [...STRICT.split(" "), ...paced, ...files, "-lm", "-o", "host"], { cwd });
    const running = run(join(cwd, "host"), { maxBuffer: 1 << 26, timeout: 60_000 });
    running.child.stdin.end(cases.map(script).join(""));
    const drawn = cases.map(() => []);
    for (const line of (await running).stdout.trimEnd().split("\n")) {
      const [i, ...position] = line.split(" ").map(Number);
      drawn[i].push(position);
    }
    return drawn;
  });
