// Families of games, each made from three numbers from 0 to 1, for property tests.
// RIGHT games must pass, SLIGHT ones pass without being independent, and WRONG ones fail.
// A family returns its game, and may give it `seconds` if ten are too few to show what it does.
import { game, withFixedStep } from "./kit.js";

const between = (low, high, share) => low * (high / low) ** share;

/** A timer drops up to a frame each time, so it must fire this often for that to add up. */
const FIRINGS = 16;
const longEnough = (played, period) => ({ ...played, seconds: Math.max(10, FIRINGS * period) });

const bouncing = (gravity) =>
  game({ y: 3, v: 0, hits: 0 }, (s, dt) => {
    s.v -= gravity * dt;
    s.y += s.v * dt;
    if (s.y < 0) [s.y, s.v, s.hits] = [0, -0.9 * s.v, s.hits + 1];
  });

/** It fires once a frame at most, so the period starts at 0.05 s, which is one frame at 20 fps. */
const timer = (a, b, reset) => {
  const [period, speed] = [between(0.05, 4, a), between(1, 999, b)];
  const played = game({ x: 0, wait: period, shots: 0 }, (s, dt) => {
    s.x += speed * dt;
    s.wait -= dt;
    if (s.wait <= 0) [s.wait, s.shots] = [reset(s.wait, period), s.shots + 1];
  });
  return longEnough(played, period);
};

const gun = (period, reload) =>
  game(
    { wait: period, shots: 0 },
    (s, dt) => {
      s.wait -= dt;
      if (s.wait <= 0) [s.wait, s.shots] = [reload(s.wait, period), s.shots + 1];
    },
    "shots",
  );

/** From 50 shots a second, several to a slow frame, down to one in two seconds. */
const stream = (a, b, c, { reset = (left, period) => left + period, fly = coast } = {}) => {
  const [period, reach] = [between(0.02, 2, a), between(150, 1500, b)];
  const move = (s, dt) => {
    for (const shot of s.shots) fly(shot, dt, reach);
    s.shots = s.shots.filter((shot) => shot.x < reach);
  };
  const spawn = (s, dt) => {
    for (s.wait -= dt; s.wait <= 0; s.wait = reset(s.wait, period)) s.shots.push({ x: 0, v: 500 });
  };
  const phases = c < 0.5 ? [move, spawn] : [spawn, move];
  const update = (s, dt) => {
    for (const phase of phases) phase(s, dt);
  };
  return { ...game({ wait: period, shots: [] }, update, "shots"), period };
};

function coast(shot, dt) {
  shot.x += shot.v * dt;
}

/** `riseSeconds` is from take-off to apex. `bend` is 0.5 for the exact arc, and 1 for Euler's. */
const jumping = (a, riseSeconds, c, bend) =>
  game(
    { t: 0, due: between(0.1, 3, a), y: 0, v: 0 },
    (s, dt) => {
      if (s.t >= s.due) [s.v, s.due] = [1500 * riseSeconds, s.due + between(1.5, 5, c)];
      s.t += dt;
      s.y += (s.v - 1500 * bend * dt) * dt;
      s.v -= 1500 * dt;
      if (s.y < 0) [s.y, s.v] = [0, 0];
    },
    "y",
    "v",
  );

/** From once in five seconds to ten a second. More would need two events in one slow frame. */
const lamp = (a, chance) =>
  game({ flickers: 0 }, (s, dt) => {
    if (Math.random() < chance(between(0.2, 10, a), dt)) s.flickers++;
  });

const chase = (a, share) =>
  game({ player: 0, camera: 0 }, (s, dt) => {
    s.player += between(20, 2000, a) * dt;
    s.camera += (s.player - s.camera) * share(dt);
  });

export const RIGHT = {
  "items spawned at a frame's edge": stream,
  "fixed steps finer than any display": (a, b) =>
    withFixedStep(bouncing(between(2, 50, a)), { hz: between(480, 4000, b) }),
  "fixed steps": (a, b) => withFixedStep(bouncing(between(2, 50, a)), { hz: between(10, 480, b) }),
  "fixed steps, a few a frame": (a, b) => {
    const hz = between(20, 240, b);
    return withFixedStep(bouncing(between(2, 50, a)), { hz, most: Math.ceil(hz / 15) });
  },
  cooldowns: (a, b) => timer(a, b, (left, period) => left + period),
  decays: (a, b) =>
    game({ x: between(0.01, 1e6, a) }, (s, dt) => (s.x *= Math.exp(-between(0.01, 60, b) * dt))),
  waves: (a, b) =>
    game({ phase: a, y: Math.sin(a) }, (s, dt) => {
      s.phase = (s.phase + between(0.1, 60, b) * dt) % (2 * Math.PI);
      s.y = Math.sin(s.phase);
    }),
  "repeated jumps on scripted keys": (a, b, c) => jumping(a, between(0.067, 0.47, b), c, 0.5),
  "keys held for whole frames": (a, b, c) =>
    game(
      { t: 0, x: 0 },
      (s, dt) => {
        s.t += dt;
        const pressed = between(0.1, 3, a);
        if (s.t > pressed && s.t < pressed + between(0.1, 3, b)) s.x += between(10, 900, c) * dt;
      },
      "x",
    ),
  "arrow keys to and fro": (a, b, c) =>
    game(
      { t: 0, x: 0 },
      (s, dt) => {
        s.t += dt;
        const key = [1, 0, -1, 1, 0, 0, -1][Math.floor(s.t / between(0.2, 2, a) + b) % 7];
        s.x += key * between(10, 900, c) * dt;
      },
      "x",
    ),
  "chances by the second": (a) => lamp(a, (rate, dt) => 1 - Math.exp(-rate * dt)),
};

export const SLIGHT = {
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
  "exponential cameras": (a, b) => chase(a, (dt) => 1 - Math.exp(-between(0.5, 30, b) * dt)),
  "items with Euler motion": (a, b, c) =>
    stream(a, b, c, {
      fly(shot, dt) {
        shot.v += 300 * dt;
        coast(shot, dt);
      },
    }),
};

/** These depend on the frame rate, and their numbers decide whether a player would notice. */
export const DEPENDENT = {
  // Only the count is observed, for ten seconds. Half of the periods are round numbers.
  "slow cooldowns that reset": (a, b) => {
    const period = between(0.5, 2.4, a);
    return gun(b < 0.5 ? period : Math.ceil(2 * period) / 2, (_, wait) => wait);
  },
  "backgrounds that snap back": (a, b) =>
    game({ x: 0 }, (s, dt) => {
      s.x += between(10, 900, b) * dt;
      if (s.x >= between(10, 900, b) * between(0.5, 3, a)) s.x = 0;
    }),
  "lerps times dt": (a) =>
    game({ x: 1 }, (s, dt) => (s.x -= s.x * Math.min(1, between(0.05, 50, a) * dt))),
  "Verlet springs": (a) =>
    game({ x: 1, v: 0 }, (s, dt) => {
      s.v -= (between(0.3, 900, a) * s.x * dt) / 2;
      s.x += s.v * dt;
      s.v -= (between(0.3, 900, a) * s.x * dt) / 2;
    }),
};

export const WRONG = {
  "items from a timer that resets"(a, b, c) {
    const played = stream(a, b, c, { reset: (_, period) => period });
    return longEnough(played, played.period);
  },
  // The wall is 4 px thick, and a shot moves 8 px in a frame at 60 fps.
  "items that pass through a wall": (a, b, c) =>
    stream(a, b, c, {
      fly(shot, dt, reach) {
        coast(shot, dt);
        if (Math.abs(shot.x - 0.4 * reach) < 2) shot.x = Infinity;
      },
    }),
  "cooldowns that reset": (a, b) => timer(a, b, (_, period) => period),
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
  // Up to 12 px thick: the tightest cap still lets 400 px a second move that far in a frame.
  "thin walls": (a, b) =>
    game(
      { x: 0, hit: false },
      (s, dt) => {
        if (!s.hit) s.x += 400 * dt;
        s.hit ||= Math.abs(s.x - between(100, 3000, a)) < between(1, 6, b);
      },
      "hit",
    ),
  // At 30 fps the apex is 1 / (60 x rise) lower, which is over 2% for any rise under 0.7 s.
  "Euler jumps": (a, b, c) => jumping(a, between(0.1, 0.7, b), c, 1),
  // The camera trails by (1 - k) / k frames. Above a quarter, no display differs by 2.5 of them.
  "lerps in each frame": (a, b) => chase(a, () => between(0.005, 0.25, b)),
  "friction in each frame": (a, b) =>
    game({ v: between(1, 999, a) }, (s) => (s.v *= 1 - between(0.001, 0.3, b))),
  "chances in each frame": (a) => lamp(a, (rate) => rate / 60),
  "speeds with one dt too many": (a) =>
    game({ x: 0 }, (s, dt) => (s.x += between(1, 1e5, a) * dt * dt)),
  // Under 34 px a second nothing moves under the tightest cap, so nothing is tested.
  // Past 2,000 px a second, even 480 fps loses under a fifth to rounding, and 240 fps a tenth.
  "whole pixels": (a) => game({ x: 0 }, (s, dt) => (s.x += Math.floor(between(34, 2000, a) * dt))),
};
