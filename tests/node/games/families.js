// Families of games, each made from three numbers from 0 to 1, for property tests.
import { game, withFixedStep } from "./kit.js";

const between = (low, high, share) => low * (high / low) ** share;

const bouncing = (gravity) =>
  game({ y: 3, v: 0, hits: 0 }, (s, dt) => {
    s.v -= gravity * dt;
    s.y += s.v * dt;
    if (s.y < 0) [s.y, s.v, s.hits] = [0, -0.9 * s.v, s.hits + 1];
  });

const timer = (period, speed, reset) =>
  game({ x: 0, wait: period, shots: 0 }, (s, dt) => {
    s.x += speed * dt;
    s.wait -= dt;
    if (s.wait <= 0) [s.wait, s.shots] = [reset(s.wait), s.shots + 1];
  });

const stream = (a, b, c, { reset = (left, period) => left + period, fly = coast } = {}) => {
  const [period, reach] = [between(0.07, 2, a), between(150, 1500, b)];
  const move = (s, dt) => {
    for (const shot of s.shots) fly(shot, dt);
    s.shots = s.shots.filter((shot) => shot.x < reach);
  };
  const spawn = (s, dt) => {
    for (s.wait -= dt; s.wait <= 0; s.wait = reset(s.wait, period)) s.shots.push({ x: 0, v: 500 });
  };
  const phases = c < 0.5 ? [move, spawn] : [spawn, move];
  const update = (s, dt) => {
    for (const phase of phases) phase(s, dt);
  };
  return game({ wait: period, shots: [] }, update, "shots");
};

function coast(shot, dt) {
  shot.x += shot.v * dt;
}

export const RIGHT = {
  "items spawned at a frame's edge": stream,
  "fixed steps finer than any display": (a, b) =>
    withFixedStep(bouncing(between(2, 50, a)), { hz: between(480, 4000, b) }),
  "fixed steps": (a, b) => withFixedStep(bouncing(between(2, 50, a)), { hz: between(10, 480, b) }),
  "fixed steps, a few a frame": (a, b) => {
    const hz = between(20, 240, b);
    return withFixedStep(bouncing(between(2, 50, a)), { hz, most: Math.ceil(hz / 15) });
  },
  cooldowns(a, b) {
    const period = between(0.05, 4, a);
    return timer(period, between(1, 999, b), (left) => left + period);
  },
  decays: (a, b) =>
    game({ x: between(0.01, 1e6, a) }, (s, dt) => (s.x *= Math.exp(-between(0.01, 60, b) * dt))),
  waves: (a, b) =>
    game({ phase: a, y: Math.sin(a) }, (s, dt) => {
      s.phase = (s.phase + between(0.1, 60, b) * dt) % (2 * Math.PI);
      s.y = Math.sin(s.phase);
    }),
  "repeated jumps on scripted keys": (a, b, c) =>
    game(
      { t: 0, due: between(0.1, 3, a), y: 0, v: 0 },
      (s, dt) => {
        if (s.t >= s.due) [s.v, s.due] = [between(100, 700, b), s.due + between(1.5, 5, c)];
        s.t += dt;
        s.y += (s.v - 750 * dt) * dt;
        s.v -= 1500 * dt;
        if (s.y < 0) [s.y, s.v] = [0, 0];
      },
      "y",
      "v",
    ),
};

export const WRONG = {
  "items from a timer that resets": (a, b, c) =>
    stream(0.6 * a, b, c, { reset: (_, period) => period }),
  "items with Euler motion": (a, b, c) =>
    stream(a, b, c, {
      fly(shot, dt) {
        shot.v += 300 * dt;
        coast(shot, dt);
      },
    }),
  "items that pass through a wall": (a, b, c) =>
    stream(a, 0.5 + b / 2, c, {
      fly(shot, dt) {
        coast(shot, dt);
        if (Math.abs(shot.x - 207) < 2) shot.x = Infinity;
      },
    }),
  "Euler motion": (a, b) =>
    game({ x: 0, v: 100 * b }, (s, dt) => {
      s.v += between(0.5, 2000, a) * dt;
      s.x += s.v * dt;
    }),
  "run-ups": (a) =>
    game({ x: 0, v: 0 }, (s, dt) => {
      s.v = Math.min(300, s.v + between(100, 3000, a) * dt);
      s.x += s.v * dt;
    }),
  "lerps times dt": (a) =>
    game({ x: 1 }, (s, dt) => (s.x -= s.x * Math.min(1, between(0.05, 50, a) * dt))),
  "Verlet springs": (a) =>
    game({ x: 1, v: 0 }, (s, dt) => {
      s.v -= (between(0.3, 900, a) * s.x * dt) / 2;
      s.x += s.v * dt;
      s.v -= (between(0.3, 900, a) * s.x * dt) / 2;
    }),
  "cooldowns that reset"(a, b) {
    const period = between(0.05, 0.9, a);
    return timer(period, between(1, 999, b), () => period);
  },
  "cycles that count frames": (a, b) =>
    game(
      { ticks: 0, image: 0 },
      (s) => {
        s.image =
          Math.floor(++s.ticks / Math.round(between(1, 20, a))) % Math.round(between(2, 12, b));
      },
      "image",
    ),
  bounces: (a) => bouncing(between(2, 50, a)),
  "thin walls": (a, b) =>
    game(
      { x: 0, hit: false },
      (s, dt) => {
        if (!s.hit) s.x += 400 * dt;
        s.hit ||= Math.abs(s.x - between(100, 3000, a)) < between(1, 5, b);
      },
      "hit",
    ),
};
