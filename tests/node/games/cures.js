// Faulty games, the words of the advice that each should get, and the game with that advice applied.
import { game, withFixedStep } from "./kit.js";

const cure = (diagnosis, advice, start, faulty, cured) => ({
  diagnosis,
  advice,
  faulty: game(start, faulty, "x"),
  cured: game(start, cured, "x"),
});

const byFixedSteps = (diagnosis, advice, start, update) => {
  const faulty = game(start, update, "x");
  return { diagnosis, advice, faulty, cured: withFixedStep(faulty) };
};

const pushed = (isInsideStep) => (s, dt) => {
  if (!isInsideStep) s.force += 10;
  for (s.owed += dt; s.owed >= 1 / 60; s.owed -= 1 / 60) {
    if (isInsideStep) s.force += 10;
    [s.x, s.force] = [s.x + s.force / 60, 0];
  }
};

const knockedBack = (impulse) => (s, dt) => {
  if (s.t < 1 && s.t + dt >= 1) s.v = impulse(dt);
  s.t += dt;
  s.x += (s.v * (1 - Math.exp(-3 * dt))) / 3;
  s.v *= Math.exp(-3 * dt);
};

const gun = (reload) => (s, dt) => {
  for (s.wait -= dt; s.wait <= 0; s.x++) s.wait = reload(s.wait);
};

const shot = (hits) => (s, dt) => {
  const from = s.x;
  if (!s.hit) s.x += 600 * dt;
  if (hits(from, s.x)) [s.x, s.hit] = [1005, true];
};

/** A key goes down every 0.3 s, and a fixed step counts it. */
const pressing = (keepsPress) => (s, dt) => {
  const isNew = Math.floor((s.t + dt) / 0.3037) > Math.floor(s.t / 0.3037);
  s.t += dt;
  s.pressed = isNew || (keepsPress && s.pressed);
  for (s.owed += dt; s.owed >= 1 / 60; s.owed -= 1 / 60)
    [s.x, s.pressed] = [s.x + s.pressed, false];
};

const following = (share) => (s, dt) => {
  s.target += 200 * dt;
  s.x += (s.target - s.x) * share(dt);
};

const shared = { x: 0 };
const walking = game({ x: 0 }, (s, dt) => (s.x += dt));

export const CURES = {
  "a step in each frame": cure(
    "ignores-dt",
    /Multiply what each frame adds or counts by \(dt \* 60\)/,
    { x: 0 },
    (s) => (s.x += 5),
    (s, dt) => (s.x += 5 * (dt * 60)),
  ),
  "friction in each frame": cure(
    "ignores-dt",
    /v \*= k \*\* \(dt \* 60\)/,
    { x: 100 },
    (s) => (s.x *= 0.99),
    (s, dt) => (s.x *= 0.99 ** (dt * 60)),
  ),
  "a lerp in each frame": cure(
    "ignores-dt",
    /lerp by 1 - \(1 - k\) \*\* \(dt \* 60\)/,
    { x: 0, target: 0 },
    following(() => 0.1),
    following((dt) => 1 - 0.9 ** (dt * 60)),
  ),
  "a force added outside the fixed step": cure(
    "ignores-dt",
    /inside the fixed step/,
    { x: 0, force: 0, owed: 0 },
    pushed(false),
    pushed(true),
  ),
  "an impulse times dt": cure(
    "extra-dt",
    /extra dt with 1 \/ 60/,
    { t: 0, x: 0, v: 0 },
    knockedBack((dt) => 30000 * dt),
    knockedBack(() => 30000 / 60),
  ),
  "a timer that resets": cure(
    "first-order",
    /Keep the time or distance left over/,
    { x: 0, wait: 0.1 },
    gun(() => 0.1 - 1e-9),
    gun((left) => left + 0.1),
  ),
  "Euler's fall": cure(
    "first-order",
    /\(v \+ a \* dt \/ 2\) \* dt/,
    { x: 0, v: 0 },
    (s, dt) => {
      s.v += 10 * dt;
      s.x += s.v * dt;
    },
    (s, dt) => {
      s.x += (s.v + (10 * dt) / 2) * dt;
      s.v += 10 * dt;
    },
  ),
  "a Verlet spring": byFixedSteps("higher-order", /fixed steps/, { x: 1, v: 0 }, (s, dt) => {
    s.v -= (s.x * dt) / 2;
    s.x += s.v * dt;
    s.v -= (s.x * dt) / 2;
  }),
  "an explicit spring": byFixedSteps("unstable", /steps of 1 \/ 60/, { x: 1, v: 0 }, (s, dt) => {
    [s.x, s.v] = [s.x + s.v * dt, s.v - 20 * s.x * dt];
  }),
  "a thin wall": cure(
    "long-frames",
    /whole path of a step/,
    { x: 0, hit: false },
    shot((_, to) => to >= 1005 && to < 1017),
    shot((_, to) => to >= 1005),
  ),
  "whole pixels": cure(
    "short-frames",
    /fraction over to the next/,
    { x: 0, owed: 0 },
    (s, dt) => (s.x += Math.floor(120 * dt)),
    (s, dt) => {
      s.owed += 120 * dt;
      [s.x, s.owed] = [s.x + Math.floor(s.owed), s.owed % 1];
    },
  ),
  "a float32 far from the origin": cure(
    "short-frames",
    /in 64 bits/,
    { x: 1e5 },
    (s, dt) => (s.x = Math.fround(s.x + 0.9375 * dt)),
    (s, dt) => (s.x += 0.9375 * dt),
  ),
  "presses lost between fixed steps": cure(
    "short-frames",
    /keep a key press until a step has used it/,
    { t: 0, x: 0, owed: 0, pressed: false },
    pressing(false),
    pressing(true),
  ),
  "dividing by dt": cure(
    "empty-frames",
    /at once when dt is 0/,
    { x: 0 },
    (s, dt) => (s.x += (dt * dt) / dt),
    (s, dt) => {
      if (dt > 0) s.x += (dt * dt) / dt;
    },
  ),
  "state kept between runs": {
    diagnosis: "not-deterministic",
    advice: /build everything afresh/,
    faulty: { ...walking, init: () => shared },
    cured: walking,
  },
  "a field that was never set": {
    diagnosis: "not-finite",
    advice: /Set every field/,
    faulty: game({ x: 0 }, (s, dt) => (s.x += s.v * dt)),
    cured: game({ x: 0, v: 1 }, (s, dt) => (s.x += s.v * dt)),
  },
};
