// Games closer to what people write: more state, more rules, and faults that hide among them.
import { game, withCap, withFixedStep } from "./kit.js";

function nextRandom(state) {
  state.seed = (state.seed * 48271) % 2147483647;
  return state.seed / 2147483647;
}

const flappy = game({ y: 200, v: 0, ticks: 0, pipe: 400, score: 0 }, (s, dt) => {
  if (s.ticks++ % 37 === 0) s.v = 270;
  s.v -= 900 * dt;
  s.y += s.v * dt;
  s.pipe -= 150 * dt;
  if (s.pipe < 0) [s.pipe, s.score] = [400, s.score + 1];
});

const pong = (bounce) =>
  game({ x: 50, v: 370 }, (s, dt) => {
    s.x += s.v * dt;
    if (s.x > 400) [s.x, s.v] = [bounce(s.x, 400), -s.v];
    if (s.x < 0) [s.x, s.v] = [bounce(s.x, 0), -s.v];
  });

const shooter = (flown) =>
  game(
    { wait: 0.3, bullets: [] },
    (s, dt) => {
      s.bullets = s.bullets.map((x) => x + 500 * dt);
      for (s.wait -= dt; s.wait <= 0; s.wait += 0.7) s.bullets.push(flown(-s.wait));
      s.bullets = s.bullets.filter((x) => x < 910);
    },
    "bullets",
  );

const orbit = (step) => game({ x: 1, y: 0, vx: 0, vy: 2 }, step, "x", "y");
function attract(s, dt, { x, y } = s) {
  const pull = (4 * dt) / Math.hypot(x, y) ** 3;
  s.vx -= x * pull;
  s.vy -= y * pull;
}
function coast(s, dt) {
  s.x += s.vx * dt;
  s.y += s.vy * dt;
}

const coins = (isTaken) =>
  game(
    { x: 0, taken: [], score: 0 },
    (s, dt) => {
      const from = s.x;
      s.x += 200 * dt;
      for (let coin = 1; coin <= 15; coin++) {
        if (!s.taken[coin] && isTaken(from, s.x, 123 * coin))
          [s.taken[coin], s.score] = [true, s.score + 1];
      }
    },
    "x",
    "score",
  );

const pendulum = game({ angle: 2, spin: 0 }, (s, dt) => {
  s.spin -= 9.81 * Math.sin(s.angle) * dt;
  s.angle += s.spin * dt;
});

export const RIGHT = {
  "flappy bird on fixed steps": withFixedStep(flappy, { clamp: 0.25 }),
  "pong that reflects the overshoot": pong((x, wall) => 2 * wall - x),
  "bullets placed within the frame": shooter((late) => 500 * late),
  "bullets placed at the muzzle": shooter(() => 0),
  "coins swept up": coins((_, to, coin) => to >= coin),
  "interpolated fixed step": {
    init: () => ({ before: 0, now: 0, v: 0, owed: 0 }),
    update(s, dt) {
      for (s.owed += Math.min(dt, 0.25); s.owed >= 0.02; s.owed -= 0.02) {
        s.v += 3 * 0.02;
        [s.before, s.now] = [s.now, s.now + s.v * 0.02];
      }
    },
    observe: (s) => ({ x: s.before + ((s.now - s.before) * s.owed) / 0.02, alpha: s.owed / 0.02 }),
  },
  "fixed step that drops its backlog": game(
    { owed: 0, steps: 0, x: 1 },
    (s, dt) => {
      s.owed += 1000 * dt;
      for (let n = 0; s.owed >= 16 && n < 5; n++, s.owed -= 16)
        [s.steps, s.x] = [s.steps + 1, 0.99 * s.x + 1];
      if (s.owed >= 16) s.owed = 0;
    },
    "steps",
    "x",
  ),
  "snake on a slow tick": withFixedStep(
    game({ x: 0, y: 0 }, (s) => {
      s.x = (s.x + 1) % 20;
      if (s.x % 7 === 0) s.y++;
    }),
    { hz: 8 },
  ),
  "seeded noise on fixed steps": withFixedStep(
    game({ seed: 7, x: 0 }, (s) => (s.x += nextRandom(s) - 0.5)),
    { hz: 120, clamp: 0.1 },
  ),
  "eased tween": game({ t: 0, x: 0 }, (s, dt) => {
    s.t = Math.min(1, s.t + dt / 2.2);
    s.x = 640 * s.t * s.t * (3 - 2 * s.t);
  }),
  "bobbing pickup": game({ t: 0, y: 0 }, (s, dt) => {
    s.t += dt;
    s.y = 8 * Math.sin(12 * Math.PI * s.t);
  }),
  "moves towards a target": game({ x: 0 }, (s, dt) => (s.x += Math.min(777 - s.x, 120 * dt))),
  "critically damped spring, solved": game({ x: 10, v: 0 }, (s, dt) => {
    const [push, decay] = [s.v + 6 * s.x, Math.exp(-6 * dt)];
    [s.x, s.v] = [(s.x + push * dt) * decay, (s.v - 6 * push * dt) * decay];
  }),
  "compound interest": game({ gold: 1 }, (s, dt) => (s.gold *= 9 ** dt)),
  "rounded only for drawing": {
    ...game({ x: 0 }, (s, dt) => (s.x += 37 * dt)),
    observe: ({ x }) => ({ pixel: Math.round(x), label: `${Math.floor(x / 10)} m` }),
  },
  "skips a very long frame": game({ x: 0 }, (s, dt) => (s.x += dt > 0.1 ? 0 : 90 * dt)),
  "far from the origin": game({ x: 1e12 }, (s, dt) => (s.x += 0.7 * dt)),
  "capped world, uncapped clock": game(
    { clock: 0, cell: 0, owed: 0 },
    (s, dt) => {
      s.clock += dt;
      for (s.owed += Math.min(dt, 0.05); s.owed >= 0.2; s.owed -= 0.2) s.cell++;
    },
    "clock",
    "cell",
  ),
  "health that regenerates after a hit": game({ t: 0, hp: 100, wasHit: false }, (s, dt) => {
    s.t += dt;
    s.hp = Math.min(100, s.hp + 7 * dt);
    if (s.t > 2.34 && !s.wasHit) [s.hp, s.wasHit] = [60, true];
  }),
  "dropped after a delay": game(
    { wait: 1.11, y: 90, v: 0 },
    (s, dt) => {
      if (s.wait > 0) {
        s.wait -= dt;
        return;
      }
      s.y -= (s.v + 0.8 * dt) * dt;
      s.v += 1.6 * dt;
    },
    "y",
    "v",
  ),
  "sprite animation": game(
    { t: 0, frame: 0 },
    (s, dt) => {
      s.t += dt;
      if (s.t >= 1 / 12) [s.t, s.frame] = [s.t - 1 / 12, (s.frame + 1) % 8];
    },
    "frame",
  ),
  "random start": { ...game({}, (s, dt) => (s.x += dt)), init: () => ({ x: Math.random() }) },
  "random critical hits on fixed steps": withFixedStep(
    game({ hp: 900 }, (s) => (s.hp -= Math.random() < 0.1 ? 2 : 1)),
  ),
  "no best time yet": game({ t: 0, best: Infinity }, (s, dt) => {
    s.t += dt;
    if (s.t > 4.4) s.best = 4.4;
  }),
};

export const WRONG = {
  "flaps every 37 frames": ["ignores-dt", { ...flappy, observe: ({ y }) => ({ y }) }],
  "gravity a frame": [
    "ignores-dt",
    game({ y: 0, v: 0 }, (s, dt) => {
      s.v += 0.5;
      s.y += s.v * dt;
    }),
  ],
  "cooldown in frames": [
    "ignores-dt",
    game(
      { wait: 30, shots: 0 },
      (s) => {
        if (--s.wait === 0) [s.wait, s.shots] = [30, s.shots + 1];
      },
      "shots",
    ),
  ],
  "assumes sixty": [
    "ignores-dt",
    game({ t: 0, x: 0 }, (s) => {
      s.t += 1 / 60;
      s.x = Math.sin(s.t);
    }),
  ],
  "whole milliseconds": [
    "short-frames",
    game({ ms: 0 }, (s, dt) => (s.ms += Math.floor(1000 * dt))),
  ],
  "seeded chance a frame": [
    "ignores-dt",
    game({ seed: 3, foes: 0 }, (s) => (s.foes += nextRandom(s) < 0.02), "foes"),
  ],
  "faint drag a frame": [
    "ignores-dt",
    game({ x: 0, v: 100 }, (s, dt) => {
      s.v *= 0.99999;
      s.x += s.v * dt;
    }),
  ],
  "pong that clamps to the wall": ["first-order", pong((_, wall) => wall)],
  "accumulator that resets": [
    "first-order",
    game(
      { owed: 0, x: 0 },
      (s, dt) => {
        s.owed += dt;
        if (s.owed >= 0.11) [s.owed, s.x] = [0, s.x + 1];
      },
      "x",
    ),
  ],
  "reload with a guard against rounding": [
    "first-order",
    game(
      { t: 0, shots: 0 },
      (s, dt) => {
        s.t += dt;
        if (s.t >= 1 - 1e-6) [s.t, s.shots] = [0, s.shots + 1];
      },
      "shots",
    ),
  ],
  "one short Euler jump": [
    "first-order",
    game(
      { y: 0, v: 400 },
      (s, dt) => {
        s.v -= 2000 * dt;
        s.y = Math.max(0, s.y + s.v * dt);
      },
      "y",
    ),
  ],
  "moon gravity": [
    "first-order",
    game({ x: 0, v: 300 }, (s, dt) => {
      s.v += 0.5 * dt;
      s.x += s.v * dt;
    }),
  ],
  "steering car": [
    "first-order",
    game({ x: 0, y: 0, heading: 0 }, (s, dt) => {
      s.heading += 1.3 * dt;
      s.x += 80 * Math.cos(s.heading) * dt;
      s.y += 80 * Math.sin(s.heading) * dt;
    }),
  ],
  "eased chase of a moving target": [
    "first-order",
    game({ target: 0, x: 0 }, (s, dt) => {
      s.target += 100 * dt;
      s.x += (s.target - s.x) * (1 - Math.exp(-8 * dt));
    }),
  ],
  "substeps of uneven length": [
    "first-order",
    {
      ...pendulum,
      update(s, dt) {
        const steps = Math.ceil(dt / 0.01);
        for (let step = 0; step < steps; step++) pendulum.update(s, dt / steps);
      },
    },
  ],
  "capped pendulum": ["first-order", withCap({ ...pendulum, observe: (s) => s.angle }, 0.05)],
  "dt twice": ["extra-dt", game({ x: 0 }, (s, dt) => (s.x += 600 * dt * dt))],
  "leapfrog orbit": [
    "higher-order",
    orbit((s, dt) => {
      coast(s, dt / 2);
      attract(s, dt);
      coast(s, dt / 2);
    }),
  ],
  "explicit orbit": [
    "unstable",
    orbit((s, dt) => {
      const before = { ...s };
      coast(s, dt);
      attract(s, dt, before);
    }),
  ],
  "snappy camera": ["unstable", game({ x: 0 }, (s, dt) => (s.x += (50 - s.x) * 75 * dt))],
  "coins touched": ["long-frames", coins((_, to, coin) => Math.abs(to - coin) < 12)],
  "one trigger zone": [
    "long-frames",
    game(
      { x: 0, opened: false },
      (s, dt) => {
        s.x += 100 * dt;
        s.opened ||= s.x > 430 && s.x < 440;
      },
      "opened",
    ),
  ],
  "spawner that keeps only the remainder": [
    "long-frames",
    game(
      { x: 0, t: 0, foes: 0 },
      (s, dt) => {
        s.x += 30 * dt;
        s.t += dt;
        if (s.t >= 0.1) [s.t, s.foes] = [s.t % 0.1, s.foes + 1];
      },
      "x",
      "foes",
    ),
  ],
  "short-lived sparks that a hitch drops": [
    "long-frames",
    game(
      { t: 0, ages: [] },
      (s, dt) => {
        s.ages = s.ages.map((age) => age + dt).filter((age) => age < 0.45);
        s.t += dt;
        if (s.t >= 0.11) {
          s.t %= 0.11;
          s.ages.push(s.t);
        }
      },
      "ages",
    ),
  ],
  "narrow corridor": [
    "long-frames",
    game({ x: 5, v: 310 }, (s, dt) => {
      s.x += s.v * dt;
      if (s.x > 40) [s.x, s.v] = [80 - s.x, -s.v];
      else if (s.x < 0) [s.x, s.v] = [-s.x, -s.v];
    }),
  ],
  "normalises a zero vector": [
    "not-finite",
    game({ x: 0 }, (s, dt) => {
      const gap = 100 - s.x;
      s.x += (gap / Math.abs(gap)) * Math.min(Math.abs(gap), 50 * dt);
    }),
  ],
};
