import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { test } from "node:test";
import { sweepToCsv } from "../../build/web/text/csv.js";
import { sweep } from "../../dist/lib/index.js";
import { CLI, cli } from "./command.js";
import { assertNear } from "./near.js";

const sweepCommand = (line) => cli("sweep", ...line.split(" "));

test("a sweep of dt takes every step, however long, in each loop that has a step", async () => {
  const lanes = ["variable", "per-frame", "accumulator", "paced"].map((loop) => ({ loop }));
  const rows = await sweep({}, { key: "dt", values: [0.125, 0.25, 0.5, 1], lanes });
  for (const { value: dt, results } of rows) {
    // Semi-implicit Euler falls g t (t + dt) / 2.
    for (const { position } of results) assertNear(position, (-9.81 * 10 * (10 + dt)) / 2, 1e-9);
  }
  await assert.rejects(
    sweep({ loop: "paced" }, { key: "dt", values: [2] }),
    /dt must be from 0.0001 to 1 s in this loop, not 2/,
  );
});

test("time that a cap drops is told beside the table", () => {
  assert.equal(sweepCommand("dt --values 0.5 --loop accumulator").stderr, "");
  for (const line of [
    "dt --values 0.1,0.5 --loop accumulator --max-frame-ms 250",
    "dt --values 0.1,0.5 --loop capped --dt-cap-ms 250",
    "fps --values 10,2 --loop paced",
  ]) {
    assert.match(sweepCommand(line).stderr, /in 1 run .* dropped 5 s of 10/, line);
  }
});

test("rows written in batches are those of one whole sweep", async () => {
  const lanes = [{ scene: "fall" }, { scene: "orbit" }];
  const plan = { key: "fps", from: 10, to: 200, count: 2001, lanes };
  const rows = await sweep({ seconds: 0.1 }, plan);
  const line = "fps --from 10 --to 200 --count 2001 --scene fall,orbit --seconds 0.1";
  assert.deepEqual(JSON.parse(sweepCommand(`${line} --json`).stdout), { key: "fps", lanes, rows });
  assert.equal(sweepCommand(`${line} --csv`).stdout, sweepToCsv("fps", rows, lanes));
  assert.equal(sweepCommand(line).stdout.trim().split("\n").length, 3 + 2001);
});

test("a sweep does not keep the rows that it has written", () => {
  // Kept, these 30,000 results alone would take 45 MB.
  const line = "sweep gravity --from 1 --to 20 --count 30000 --seconds 0.02 --csv".split(" ");
  const { status, stderr } = spawnSync(
    process.execPath,
    ["--max-old-space-size=32", CLI, ...line],
    {
      stdio: ["ignore", "ignore", "pipe"],
    },
  );
  assert.equal(status, 0, `${stderr}`);
});

test("a run on a recording lasts no longer than the recording, and says so", () => {
  const replay = (seconds) =>
    cli("run", "--frames", "tests/fixtures/captures/lengths.txt", "--seconds", seconds);
  const { stdout, stderr } = replay("10");
  assert.match(stdout, /recorded · 0\.202346 s\n/);
  assert.match(stderr, /last only 0\.202346 s, so the run ends before --seconds 10/);
  assert.match(replay("0.1").stdout, /recorded · 0\.1 s\n/);
  assert.doesNotMatch(replay("0.1").stderr, /last only/);
});
