// Races the core against its JavaScript twins, in whichever engine loads this.
import { Lane } from "../../../web/core/lane.js";
import { run } from "../../../web/core/run.js";
import { resolve } from "../../../web/core/settings.js";
import { Core } from "../../../web/core/wasm.js";
import { hashOf, makeTwin } from "./twins.js";

/** Each contender runs for at least this long in each round. */
const TURN_MS = 12;
const ROUNDS = 3;

function coreContender(options, stepsACall) {
  if (stepsACall === Infinity) {
    let result;
    return { work: async () => (result = await run(options)), hash: () => result.hash };
  }
  const lane = new Lane(new Core(), options);
  const { seconds, fps } = lane.settings;
  return {
    prepare: () => lane.rewind(),
    work() {
      if (stepsACall === 1) while (lane.nextFrame());
      else for (let n = stepsACall; n <= seconds * fps; n += stepsACall) lane.advance(n / fps);
    },
    hash: () => lane.hash(),
  };
}

function twinContender(settings, stepsACall, width, isInLocals) {
  const { state, restart, step } = makeTwin(settings, width, isInLocals);
  const steps = settings.seconds * settings.fps;
  const hash = () => hashOf(state);
  if (stepsACall === Infinity) return { work: () => [restart(), step(steps), hash()], hash };
  const work = () => {
    for (let n = 0; n < steps; n += stepsACall) step(stepsACall);
  };
  return { prepare: restart, work, hash };
}

/** Keeps the least time: whatever else the machine does can only add to it. */
async function takeTurn(contender) {
  for (let spent = 0; spent < TURN_MS; ) {
    contender.prepare?.();
    const start = performance.now();
    await contender.work();
    const ms = performance.now() - start;
    contender.ms = Math.min(contender.ms ?? Infinity, ms);
    spent += ms;
  }
}

/** Nanoseconds a body step for the core, the fastest twin and the plain loop. */
export async function race(options, stepsACall) {
  const settings = resolve(options);
  const core = coreContender(options, stepsACall);
  const plain = twinContender(settings, stepsACall, 0, false);
  const widths = stepsACall === 1 ? [2, 8] : [4, settings.scene === "spring" ? 5 : 2, 8];
  const tuned = widths.map((width) => twinContender(settings, stepsACall, width, stepsACall > 1));
  const everyone = [core, plain, ...tuned];
  for (let round = 0; round < ROUNDS; round++) {
    for (const contender of everyone) await takeTurn(contender);
  }
  if (new Set(everyone.map(({ hash }) => hash())).size > 1) {
    throw new Error(`The core and its twins disagree on ${JSON.stringify(options)}`);
  }
  const perStep = ({ ms }) => (1e6 * ms) / (settings.bodies * settings.seconds * settings.fps);
  const fastest = Math.min(...[plain, ...tuned].map(perStep));
  return { core: perStep(core), fastest, plain: perStep(plain) };
}

/** Milliseconds to step a crowd once and draw it. */
export async function drawFrame(options, bounds, size) {
  const lane = new Lane(new Core(), { ...options, seconds: 60 }, true);
  lane.advance(3);
  const frame = {
    work() {
      lane.nextFrame();
      lane.plotCrowd(bounds, 0x2060f0, size, () => {});
    },
  };
  for (let round = 0; round < 4 * ROUNDS; round++) await takeTurn(frame);
  return frame.ms;
}
