// The server of `timestep-lab watch`, and the clock that its lanes follow.
import assert from "node:assert/strict";
import { once } from "node:events";
import { renameSync, writeFileSync } from "node:fs";
import { request } from "node:http";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { test } from "node:test";
import fc from "fast-check";
import { Conductor } from "../../build/web/pages/lanes/conductor.js";
import { readRecording } from "../../build/web/probe/input.js";
import { Stretches } from "../../build/web/probe/stretches.js";
import { startWatch } from "../browser/watch-page.js";
import { cli, scratch } from "./command.js";
import { SEEDED } from "./seeded.js";

globalThis.matchMedia = () => ({ matches: false });

async function served(t) {
  const folder = scratch(t);
  writeFileSync(join(folder, "index.html"), "<p>A game");
  writeFileSync(join(folder, "level.json"), "[1]");
  writeFileSync(join(folder, ".env"), "private");
  const watch = await startWatch(folder);
  t.after(watch.stop);
  const { origin, port } = new URL(watch.url);
  async function ask(path, headers = {}, body = undefined) {
    const method = body === undefined ? "GET" : "POST";
    const [answer] = await once(request(origin + path, { method, headers }).end(body), "response");
    return { status: answer.statusCode, body: await text(answer) };
  }
  const call = async (name, given) =>
    JSON.parse((await ask(`/api/${name}`, { origin }, JSON.stringify(given))).body);
  const { edition, domain } = await call("open", {});
  return {
    folder,
    origin,
    ask,
    call,
    edition,
    lane: { host: `${edition}-1.lane-1-${domain}:${port}` },
  };
}

test("watch answers only to its own names, and takes calls only from its own page", async (t) => {
  const { origin, ask, lane, edition } = await served(t);
  for (const [status, ...asked] of [
    [200, "/"],
    [200, "/", { host: "localhost" }],
    [200, "/level.json", lane],
    [403, "/", { host: "example.test" }],
    [403, "/", { host: "192.0.2.1" }],
    [403, "/level.json", { host: `${edition}-1.lane-1-guess.localhost` }],
    [404, "/level.json"],
    [404, "/.env", lane],
    [404, "/%", lane],
    [404, "/level.json", { host: lane.host.replace(edition, "0") }],
    [403, "/api/open"],
    [403, "/api/open", {}, "{}"],
    [403, "/api/open", { origin: `http://${lane.host}` }, "{}"],
    [404, "/api/constructor", { origin }, "{}"],
    [400, "/api/report", { origin }, "{"],
    [404, "/api/report", { origin }, "{}"],
    [200, "/"],
  ]) {
    assert.equal((await ask(...asked)).status, status, JSON.stringify(asked));
  }
});

test("a save is a change to a file that the game asked for, even one that was missing", async (t) => {
  const { folder, ask, call, edition, lane } = await served(t);
  await ask("/level.json", lane);
  const saved = call("saved", { edition });
  // An editor writes a new file and renames it. Nobody asked for the new file's first name.
  writeFileSync(join(folder, "level.json~"), "[1, 2]");
  renameSync(join(folder, "level.json~"), join(folder, "level.json"));
  assert.deepEqual(await saved, { file: "level.json" });

  const next = await call("open", {});
  assert.equal(
    (await ask("/new.png", { host: lane.host.replace(edition, next.edition) })).status,
    404,
  );
  writeFileSync(join(folder, "new.png"), "");
  assert.deepEqual(await call("saved", next), { file: "new.png" });
});

test("watch names what is wrong with its arguments", (t) => {
  for (const [args, cause] of [
    [["nowhere"], /cannot read nowhere/],
    [[scratch(t)], /has no index\.html/],
    [["package.json"], /not a page/],
    [["tests/fixtures/lanes-game.html", "--port", "1e6"], /--port must be/],
    [["tests/fixtures/lanes-game.html", "--design-fps", "0"], /from 10 to 480/],
  ]) {
    const { status, stderr } = cli("watch", ...args);
    assert.equal(status, 2);
    assert.match(stderr, cause);
  }
});

/** A lane that plays at most `capacityMs` of the game in each frame of the page. */
function follower(conductor, fps, capacityMs = Infinity) {
  function* frames() {
    for (let frame = 1; ; frame++) yield (1000 * frame) / fps;
  }
  const stretches = new Stretches(frames(), conductor.tape.events);
  return {
    reachedMs: 0,
    framesMs: [],
    events: [],
    nextFrameAfter: (ms) => stretches.frameFrom(ms + 1e-6),
    follow(ms) {
      this.reachedMs = Math.min(ms, this.reachedMs + capacityMs);
      const { framesMs, events } = stretches.upTo(this.reachedMs);
      for (const event of events) assert.ok(event.ms > (this.framesMs.at(-1) ?? 0), "too late");
      this.events.push(...structuredClone(events));
      this.framesMs.push(...framesMs);
      stretches.markPlayed(this.framesMs.at(-1) ?? 0);
    },
  };
}

test("whatever the user does, each lane gets each event once and in time, and it can be saved", () => {
  const actions = {
    key: (it, atMs) => it.add({ type: "keydown", code: "KeyA" }, atMs),
    move: (it, atMs) => it.add({ type: "pointermove", x: atMs % 1, y: 0 }, atMs),
    hitch: (it) => it.interrupt("hitch"),
    hide: (it) => it.interrupt("hidden"),
    step: (it) => it.stepFrame(),
    play: (it) => Object.assign(it, { isPlaying: !it.isPlaying }),
    slow: (it) => Object.assign(it, { isSlow: !it.isSlow }),
  };
  const ms = fc.double({ min: 0, max: 100, noNaN: true });
  const deed = fc.tuple(fc.constantFrom(...Object.keys(actions)), ms);
  const machine = fc.tuple(fc.integer({ min: 5, max: 240 }), fc.integer({ min: 5, max: 100 }));
  const machines = fc.array(machine, { minLength: 1, maxLength: 4 });
  const frames = fc.array(fc.tuple(ms, fc.array(deed, { maxLength: 3 })));
  const property = fc.property(machines, frames, (machines, frames) => {
    const conductor = new Conductor();
    const lanes = machines.map((it) => follower(conductor, ...it));
    conductor.lead(lanes, []);
    let realMs = 0;
    const tick = (advanceMs) => {
      realMs += advanceMs;
      conductor.tick({ advanceMs }, realMs);
    };
    for (const [advanceMs, deeds] of frames) {
      tick(advanceMs);
      for (const [name, afterMs] of deeds) actions[name](conductor, realMs + afterMs);
    }
    Object.assign(conductor, { isPlaying: true, isSlow: false });
    const { tape } = conductor;
    while (conductor.reachedMs < tape.lastMs + 250) tick(16);
    for (const { events } of lanes) assert.deepEqual(events, tape.events);
    const saved = tape.text(conductor.nowMs / 1000, { width: 960, height: 720 });
    assert.deepEqual(readRecording(JSON.parse(saved)).events, tape.events);
  });
  fc.assert(property, SEEDED);
});

test("the slowest lane sets the speed of all", () => {
  const conductor = new Conductor();
  const lanes = [follower(conductor, 30), follower(conductor, 144, 4)];
  conductor.lead(lanes, []);
  for (let frame = 0; frame < 300; frame++) {
    conductor.tick({ advanceMs: 16 }, 16 * frame);
    assert.ok(lanes[0].reachedMs - lanes[1].reachedMs <= 70);
  }
  assert.equal(conductor.speed, 0.25);
});

test("a replay covers the input, and not an idle hour after it", () => {
  const conductor = new Conductor();
  conductor.nowMs = 20_000;
  conductor.add({ type: "keydown", code: "KeyA" });
  conductor.nowMs = 3_600_000;
  conductor.lead([follower(conductor, 60)], []);
  assert.equal(Math.floor(conductor.goalMs), 23_000);
});
