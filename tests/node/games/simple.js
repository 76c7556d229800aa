// Small games with the diagnosis that each should get: [diagnosis, game, options].
import { eulerBounce, eulerFall, exactFall, game, withCap, withFixedStep } from "./kit.js";

const spring = (k, step) => game({ x: 1, v: 0 }, (s, dt) => step(s, dt, k), "x");
function explicit(s, dt, k) {
  [s.x, s.v] = [s.x + s.v * dt, s.v - k * s.x * dt];
}
function semiImplicit(s, dt, k) {
  s.v -= k * s.x * dt;
  s.x += s.v * dt;
}
function verlet(s, dt, k) {
  s.v -= (k * s.x * dt) / 2;
  s.x += s.v * dt;
  s.v -= (k * s.x * dt) / 2;
}

const walk = game({ x: 0 }, (s, dt) => (s.x += 300 * dt));

const gun = (period, reload) =>
  game({ wait: period, shots: 0 }, (s, dt) => {
    s.wait -= dt;
    if (s.wait > 0) return;
    s.shots++;
    s.wait = reload(s.wait, period);
  });

const scriptedJump = game(
  { t: 0, y: 0, v: 0, jumped: false },
  (s, dt) => {
    if (s.t >= 1.23 && !s.jumped) [s.v, s.jumped] = [600, true];
    s.t += dt;
    if (s.y === 0 && s.v === 0) return;
    s.y += (s.v - 750 * dt) * dt;
    s.v -= 1500 * dt;
    if (s.y <= 0) [s.y, s.v] = [0, 0];
  },
  "y",
);

const bullet = (speed, thickness) =>
  game({ x: 0, hit: false }, (s, dt) => {
    if (!s.hit) s.x += speed * dt;
    if (s.x >= 1013 && s.x <= 1013 + thickness) [s.x, s.hit] = [1013, true];
  });

export const RIGHT = {
  "steady walk": walk,
  "exact fall": exactFall,
  "returns its next state": {
    init: () => 0,
    update: (x, dt) => x + 2 * dt,
    observe: (x) => x,
  },
  "exponential damping": game({ x: 100 }, (s, dt) => (s.x *= 0.95 ** (60 * dt))),
  "exact drag": game({ x: 0, v: 50 }, (s, dt) => {
    s.x += (s.v * (1 - Math.exp(-2 * dt))) / 2;
    s.v *= Math.exp(-2 * dt);
  }),
  "fixed step inside": withFixedStep(eulerFall),
  "fixed step at 50 Hz with a clamp": withFixedStep(eulerBounce, { hz: 50, clamp: 0.25 }),
  "fixed step at 1000 Hz with a clamp": withFixedStep(eulerFall, { hz: 1000, clamp: 0.1 }),
  "fixed step that catches up slowly": withFixedStep(eulerBounce, { most: 3 }),
  "cooldown that carries its remainder": gun(0.25, (left, period) => left + period),
  "one-shot cooldown": game({ wait: 2, ready: false }, (s, dt) => {
    s.wait = Math.max(0, s.wait - dt);
    s.ready = s.wait === 0;
  }),
  "wrapping angle": game({ angle: 0 }, (s, dt) => (s.angle = (s.angle + 180 * dt) % 360)),
  "dt cap of 1/30": withCap(exactFall, 1 / 30),
  "dt cap of 0.033": withCap(exactFall, 0.033),
  "dt cap of 0.1": withCap(walk, 0.1),
  "jump on a scripted key": scriptedJump,
  "jump on a scripted key, with a cap": withCap(scriptedJump, 0.05),
  "camera a frame behind": game({ x: 0, camera: 0 }, (s, dt) => {
    s.camera = s.x;
    s.x += 300 * dt;
  }),
  "single precision": {
    init: () => new Float32Array([0]),
    update: (s, dt) => (s[0] += 123.4 * dt),
    observe: (s) => ({ x: s[0] }),
  },
  "named states": game({ t: 0, mode: "idle" }, (s, dt) => {
    s.t += dt;
    s.mode = ["idle", "walk", "run"][Math.floor(s.t / 1.5) % 3];
  }),
  "conserved energy": {
    ...exactFall,
    observe: ({ y, v }) => ({ y, energy: (v * v) / 2 + 9.81 * y }),
  },
  "random walk": game({ x: 0 }, (s, dt) => (s.x += Math.random() * dt)),
  "reads the clock": game({ t: 0, day: 0 }, (s) =>
    Object.assign(s, { t: performance.now(), day: Date.now() }),
  ),
  "thick wall and a cap": withCap(bullet(300, 20), 1 / 30),
};

export const WRONG = {
  "five pixels a frame": ["ignores-dt", game({ x: 0 }, (s) => (s.x += 5))],
  "lerp a frame": ["ignores-dt", game({ x: 0 }, (s) => (s.x += (100 - s.x) * 0.3))],
  "friction a frame": [
    "ignores-dt",
    game({ x: 0, v: 0 }, (s, dt) => {
      s.v = (s.v + 500 * dt) * 0.9;
      s.x += s.v * dt;
    }),
  ],
  "whole pixels": ["short-frames", game({ x: 0 }, (s, dt) => (s.x += Math.round(100 * dt)))],
  "semi-implicit fall": ["first-order", eulerFall],
  "explicit fall": [
    "first-order",
    game({ y: 0, v: 0 }, (s, dt) => ({ y: s.y + s.v * dt, v: s.v - 9.81 * dt }), "y"),
  ],
  "capped Euler fall": ["first-order", withCap(eulerFall, 1 / 30)],
  "lerp times dt": ["first-order", game({ x: 0 }, (s, dt) => (s.x += (100 - s.x) * 3 * dt))],
  "Euler bounce": ["first-order", eulerBounce],
  "cooldown that resets": ["first-order", gun(0.5, (_, period) => period)],
  "quick run-up": [
    "first-order",
    game({ x: 0, v: 0 }, (s, dt) => {
      s.v = Math.min(300, s.v + 3000 * dt);
      s.x += s.v * dt;
    }),
  ],
  "capped semi-implicit spring": ["first-order", withCap(spring(25, semiImplicit), 0.05)],
  "semi-implicit spring that a hitch blows up": ["long-frames", spring(25, semiImplicit)],
  "Verlet spring": ["higher-order", spring(9, verlet)],
  "explicit spring": ["unstable", spring(100, explicit)],
  "soft explicit spring": ["unstable", spring(4, explicit)],
  "stiff spring": ["unstable", spring(5000, semiImplicit)],
  "thin wall": ["long-frames", bullet(300, 20)],
  "fast bullet": ["long-frames", bullet(1500, 15)],
  "one fixed step a frame": ["long-frames", withFixedStep(eulerFall, { most: 1 })],
  "dt cap of 1/60": ["long-frames", withCap(walk, 1 / 60)],
  "state kept between runs": [
    "not-deterministic",
    ((shared) => ({ ...walk, init: () => shared }))({ x: 0 }),
  ],
  "unset field": ["not-finite", game({ x: 0 }, (s, dt) => (s.x += s.speed * dt))],
  "divides by dt": ["empty-frames", game({ x: 0 }, (s, dt) => (s.x += ((3 * dt) / dt) * dt))],
};
