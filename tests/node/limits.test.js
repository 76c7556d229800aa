// Every limit from both sides, what bad input is told, and memory that must come back.
import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { test } from "node:test";
import { promisify } from "node:util";
import { Lane } from "../../build/web/core/lane.js";
import { kebab, parseValue, resolve } from "../../build/web/core/settings.js";
import { Core } from "../../build/web/core/wasm.js";
import { PARAMS } from "../../build/web/generated/schema.js";
import { displayFrames, run, samples, sweep } from "../../dist/lib/index.js";

const core = new Core();
const check = (options) => core.check(resolve(options));
const saying = (message) => ({ name: "InputError", message });

/** Runs a script with the library in scope, in a process with capped memory and time. */
async function capped(script, wasmMegabytes) {
  const flags = ["--max-old-space-size=64", `--wasm-max-mem-pages=${16 * wasmMegabytes}`];
  const source = `import { displayFrames, run, samples, sweep } from "./dist/lib/index.js"; ${script}`;
  const { stdout } = await promisify(execFile)(
    process.execPath,
    [...flags, "--expose-gc", "--input-type=module", "--eval", source],
    { timeout: 120_000 },
  );
  return stdout.trim();
}

test("each number is accepted at its ends and refused just beyond them", async () => {
  for (const [key, { options, min, max, whole, canBeOff }] of Object.entries(PARAMS)) {
    if (options) continue;
    const base = { scene: "swarm", seconds: 0.05, fps: 20, loop: "accumulator" };
    for (const value of [min, max, ...(canBeOff ? ["off"] : [])]) {
      assert.equal((await run({ ...base, [key]: value })).status, "ok", `${key} ${value}`);
    }
    const beyond = [min - 1e-9 * (Math.abs(min) || 1), max * (1 + 1e-15), NaN, -Infinity];
    if (whole) beyond.push(min + 0.5);
    if (!canBeOff) beyond.push(Infinity, "off");
    for (const value of [...beyond, String(min), null, true]) {
      const message = new RegExp(`^${key} must be a .*number from ${min} to ${max}.*, not `);
      await assert.rejects(run({ ...base, [key]: value }), saying(message), `${key} ${value}`);
    }
  }
});

test("the limits on work are exact", () => {
  check({ seconds: 1000, fps: 100000 });
  assert.throws(() => check({ seconds: 1000.001, fps: 100000 }), saying(/100000100 frames/));
  const fixed = { loop: "paced", stepHz: 10000, seconds: 10000 };
  check(fixed);
  for (const key of ["hideMs", "clockJumpMs", "latenessMs", "clockTickMs"]) {
    assert.throws(() => check({ ...fixed, [key]: 1 }), saying(/limit is 100000000;/));
  }
  check({ bodies: 1e6, fps: 2000 });
  assert.throws(() => check({ bodies: 1e6, fps: 2000.1 }), saying(/20001000000 body steps/));
});

test("the longest run, a long stream of samples and a million bodies fit in little memory", async () => {
  const script = `
    console.log((await run({ seconds: 1000, fps: 100000 })).frames);
    let count = 0;
    for (const _ of samples({ seconds: 300, fps: 1000 })) count++;
    console.log(count);
    console.log((await run({ scene: "swarm", bodies: 1e6, seconds: 0.1 })).status);
    console.log((await run({ frames: new Float64Array(2e6).fill(7) })).frames);`;
  assert.equal(await capped(script, 40), "100000000\n300001\nok\n2000000");
});

test("running out of memory is an InputError, and the next run works", async () => {
  const script = `
    for (const options of [{ bodies: 1e5, scene: "swarm" }, { frames: Array(5e5).fill(1) }]) {
      await run(options).catch((error) => console.log(String(error)));
    }
    for (let i = 0; i < 5000; i++) await run({ bodies: 1e5, scene: "swarm" }).catch(() => {});
    console.log((await run({ bodies: 5e4 })).steps);`;
  const refusal = "InputError: there is not enough memory for this run\n";
  assert.equal(await capped(script, 2), `${refusal.repeat(2)}600`);
});

// Each of these loops would pass the cap several times over if it kept its lanes.
test("finished, refused, aborted and abandoned work gives its memory back", async () => {
  const script = `
    const crowd = { bodies: 20000, seconds: 0.02 };
    for (let i = 0; i < 100; i++) {
      await run(crowd);
      await run({ frames: Array(20000).fill(1) });
      await run({ frames: [...Array(20000).fill(1), -1] }).catch(() => {});
      await sweep(crowd, { key: "integrator" });
      const [sample] = samples(crowd);
      const [frame] = displayFrames(crowd);
      // This one aborts when it is asked the second time, with the lane under way.
      for (const start of [run, (options, control) => sweep(options, { key: "loop" }, control)]) {
        let asked = 0;
        const signal = { throwIfAborted() { if (asked++) throw "aborted"; } };
        if ((await start({ bodies: 20000 }, { signal }).catch(String)) !== "aborted") throw "ran on";
      }
    }
    for (let i = 0; i < 40; i++) {
      samples(crowd).next();
      gc();
      await new Promise((resume) => setTimeout(resume));
    }
    console.log("done");`;
  assert.equal(await capped(script, 4), "done");
});

test("a long run reports progress, lets timers run and can be aborted", async () => {
  const stop = new AbortController();
  const shares = [];
  const onProgress = (share) => shares.push(share) === 2 && setTimeout(() => stop.abort("enough"));
  const longest = run({ bodies: 1e5, seconds: 3000 }, { onProgress, signal: stop.signal });
  await assert.rejects(longest, (reason) => reason === "enough");
  assert.ok(shares[0] > 0 && shares[0] < shares[1] && shares.at(-1) < 1, String(shares));
});

test("bad settings are told what is wrong", async () => {
  for (const [options, message] of [
    [null, /^settings must be an object/],
    [[], /^settings must be an object/],
    [{ fsp: 60 }, /^"fsp" is not a setting; the settings are scene, seconds/],
    [{ toString: 1 }, /^"toString" is not a setting/],
    [{ scene: "constructor" }, /^scene must be one of fall, race, .*not "constructor"$/],
    [{ integrator: 1 }, /^integrator must be one of explicit, .*not 1$/],
    [{ loop: "x\n".repeat(99) }, /^loop must be .*…"$/],
    [{ scene: "orbit", bodies: 2 }, /^bodies must be 1 .* fall, bounce, spring, swarm$/],
    [{ display: "screen" }, /^display screen needs a page/],
    [{ display: "recorded" }, /no frames were given$/],
    [{ frames: [] }, /^frames must be an array/],
    [{ frames: "16,17" }, /^frames must be an array/],
    [{ frames: null }, /^frames must be an array/],
    [{ frames: [16, "17"] }, /^frames\[1\] must be a number of ms, not "17"$/],
    [{ frames: [16, -1] }, /^a frame length must be .* not -1$/],
    [{ frames: [16, NaN] }, /^a frame length must be .* not NaN$/],
    [{ frames: [3600001] }, /from 0 to 3600000 ms, not 3600001$/],
    [{ frames: [16, 1e9] }, /^a frame length must be .* not 1000000000$/],
  ]) {
    await assert.rejects(run(options), saying(message));
    assert.throws(() => samples(options).next(), saying(message));
    assert.throws(() => displayFrames(options).next(), saying(message));
  }
  assert.equal((await run({ frames: [0, 3600000] })).seconds, 3600);
});

test("a bad sweep is refused before any of it runs", async () => {
  const range = { key: "fps", from: 1, to: 2 };
  for (const [plan, message] of [
    [undefined, /^a sweep must be an object/],
    [{ key: "rate" }, /^"rate" is not a setting; the settings are dt, scene/],
    [{ key: "fps" }, /needs numbers for from and to/],
    [{ ...range, from: "1" }, /needs numbers for from and to/],
    [{ ...range, from: 0, log: true }, /above 0$/],
    [{ ...range, count: 1 }, /^count must be/],
    [{ ...range, count: 200001 }, /200001 runs and the limit is 200000$/],
    [{ ...range, count: 100001, lanes: [{}, {}] }, /200002 runs/],
    [{ ...range, count: 200000, to: 1e6 }, /^fps must be .* not 1000000$/],
    [{ ...range, lanes: [] }, /lanes must be an array/],
    [{ ...range, lanes: ["paced"] }, /^a lane must be an object/],
    [{ key: "fps", values: 60 }, /values must be an array/],
    [{ key: "dt", values: [0.1, 0] }, /^dt must be a number of seconds above 0, not 0$/],
  ]) {
    const signal = { throwIfAborted: test.mock.fn() };
    await assert.rejects(sweep({}, plan, { signal }), saying(message));
    assert.equal(signal.throwIfAborted.mock.callCount(), 1);
  }
});

test("typed values are read as people write them, or refused by name", () => {
  assert.deepEqual(
    [" 144 ", "1/4", "1E2"].map((text) => parseValue("fps", text)),
    [144, 0.25, 100],
  );
  assert.deepEqual([parseValue("maxSteps", "Off"), parseValue("loop", "PACED")], ["off", "paced"]);
  for (const text of ["", "59,94", "0x10", "1/0", "60fps", "off", "Infinity"]) {
    assert.throws(() => parseValue("fps", text), saying(/^fps must be a number/), text);
  }
  assert.equal(kebab("dtCapMs"), "dt-cap-ms");
});

test("minus zero runs as the zero that a link would hold", async () => {
  const race = { scene: "race", speed: 0 };
  assert.deepEqual(await run({ ...race, speed: -0 }), await run(race));
});

test("a lane refuses bad events, and any use once it is destroyed", () => {
  const lane = new Lane(core, {});
  const hitch = { seconds: 1, kind: "hitch", value: 3600000 };
  lane.schedule(hitch);
  for (const change of [{ value: 3600001 }, { value: -1 }, { seconds: NaN }, { kind: "stall" }]) {
    assert.throws(() => lane.schedule({ ...hitch, ...change }), saying(/^an event/));
  }
  assert.throws(() => lane.plotCrowd([0, 1, 0, 1], 0, [2 ** 15, 2 ** 15], () => {}), /memory/);
  lane.destroy();
  lane.destroy();
  assert.throws(() => lane.read(), /destroyed/);
});
