// Games in the idiom of web tutorials, each written once with its usual mistake and once without.
import { withCap, withFixedStep } from "./kit.js";

const game = (start, update, observe) => ({ init: () => structuredClone(start), update, observe });

const seeded = (s) => {
  s.seed = (s.seed * 16807) % 2147483647;
  return s.seed / 2147483647;
};

const platformer = game(
  { time: 0, x: 0, y: 0, vy: 0, coyote: 0, jumped: false },
  (s, dt) => {
    s.time += dt;
    s.x += 120 * dt;
    s.vy += 900 * dt;
    s.y += s.vy * dt;
    const floor = s.x < 300 ? 0 : 200;
    if (s.y >= floor) Object.assign(s, { y: floor, vy: 0, coyote: 0.1 });
    else s.coyote -= dt;
    if (s.time > 2.55 && !s.jumped && s.coyote > 0) Object.assign(s, { vy: -400, jumped: true });
  },
  ({ x, y, jumped }) => ({ x, y, jumped }),
);

const particles = (move) =>
  game(
    { seed: 7, sparks: null },
    (s, dt) => {
      s.sparks ??= Array.from({ length: 8 }, () => ({
        x: 0,
        vx: 200 * seeded(s) - 100,
        life: 1 + 3 * seeded(s),
      }));
      for (const spark of s.sparks) {
        move(spark, dt);
        spark.life -= dt;
      }
      s.sparks = s.sparks.filter((spark) => spark.life > 0);
    },
    (s) => ({ sparks: s.sparks ?? [] }),
  );

const glide = (spark, dt) => {
  const kept = Math.exp(-2 * dt);
  spark.x += (spark.vx * (1 - kept)) / 2;
  spark.vx *= kept;
};

const yoyo = (restart) =>
  game(
    { elapsed: 0, from: 0, to: 300, x: 0 },
    (s, dt) => {
      s.elapsed += dt;
      if (s.elapsed >= 0.8)
        Object.assign(s, { elapsed: restart(s.elapsed), from: s.to, to: s.from });
      const t = s.elapsed / 0.8;
      s.x = s.from + (s.to - s.from) * (t < 0.5 ? 2 * t * t : 1 - (-2 * t + 2) ** 2 / 2);
    },
    (s) => ({ x: s.x }),
  );

const pipes = (restart) =>
  game(
    { timer: 0, seed: 3, score: 0, pipes: [] },
    (s, dt) => {
      s.timer += dt;
      if (s.timer >= 1.3) {
        s.timer = restart(s.timer);
        s.pipes.push({ x: 400, gap: 100 + 200 * seeded(s), passed: false });
      }
      for (const pipe of s.pipes) {
        pipe.x -= 150 * dt;
        if (!pipe.passed && pipe.x < 80) {
          pipe.passed = true;
          s.score++;
        }
      }
      s.pipes = s.pipes.filter((pipe) => pipe.x > -50);
    },
    ({ score, pipes }) => ({ score, pipes }),
  );

const scoreTimer = (points) =>
  game(
    { left: 8, score: 0 },
    (s, dt) => {
      const played = Math.min(dt, s.left);
      s.left -= played;
      if (played > 0) s.score += points(played);
    },
    (s) => ({ score: Math.round(s.score), label: `0:0${Math.ceil(s.left)}`, over: s.left <= 0 }),
  );

const camera = (share) =>
  game(
    { camera: { x: 0, y: 0 }, zoom: 1 },
    (s, dt) => {
      s.camera.x += (640 - s.camera.x) * share(dt);
      s.camera.y += (-90 - s.camera.y) * share(dt);
      s.zoom += (2 - s.zoom) * share(dt);
    },
    (s) => s,
  );

const MOVES = {
  idle: [0.7, "walk"],
  walk: [1.45, "attack"],
  attack: [0.35, "hurt"],
  hurt: [0.2, "idle"],
};

const enemy = (restart) =>
  game(
    { mode: "idle", timer: 0, hits: 0 },
    (s, dt) => {
      s.timer += dt;
      while (s.timer >= MOVES[s.mode][0]) {
        s.timer = restart(s.timer - MOVES[s.mode][0]);
        s.mode = MOVES[s.mode][1];
        if (s.mode === "attack") s.hits++;
      }
    },
    ({ mode, hits }) => ({ mode, hits }),
  );

const sprite = (advance) =>
  game(
    { clock: 0 },
    (s, dt) => (s.clock += advance(dt)),
    (s) => ({ frame: Math.floor(s.clock * 12) % 6 }),
  );

const scroller = (wrap) =>
  game(
    { x: 0 },
    (s, dt) => (s.x = wrap(s.x - 310 * dt)),
    (s) => s,
  );

const stamina = (drain) =>
  game(
    { time: 0, stamina: 100 },
    (s, dt) => {
      s.time += dt;
      const held = Math.max(0, Math.min(s.time, 3.71) - Math.max(s.time - dt, 1.23));
      if (held > 0) s.stamina -= drain(held);
      if (s.time > 3.71) s.stamina = Math.min(100, s.stamina + 15 * Math.min(dt, s.time - 3.71));
    },
    (s) => ({ stamina: s.stamina, tired: s.stamina < 40 }),
  );

const chaser = (arrive) =>
  game(
    { x: 0, y: 0 },
    (s, dt) => {
      const distance = Math.hypot(300 - s.x, 170 - s.y);
      if (distance === 0) return;
      const step = arrive(90 * dt, distance);
      s.x += ((300 - s.x) / distance) * step;
      s.y += ((170 - s.y) / distance) * step;
    },
    (s) => s,
  );

const snake = (restart) =>
  game(
    { timer: 0, body: [2, 1, 0] },
    (s, dt) => {
      s.timer += dt;
      while (s.timer >= 0.14) {
        s.timer = restart(s.timer);
        s.body = [(s.body[0] + 1) % 20, ...s.body.slice(0, -1)];
      }
    },
    (s) => ({ body: s.body }),
  );

const right = {
  "a platformer with coyote time": withFixedStep(platformer, { hz: 120 }),
  "sparks with drag": particles(glide),
  "a tween to and fro": yoyo((elapsed) => elapsed - 0.8),
  "pipes from a timer": pipes((timer) => timer - 1.3),
  "a score and a countdown": scoreTimer((dt) => 10 * dt),
  "a damped camera": camera((dt) => 1 - 0.001 ** dt),
  "an enemy's states": enemy((left) => left),
  "a sprite's frames": sprite((dt) => dt),
  "a scrolling background": scroller((x) => x % 800),
  "a stamina bar": stamina((dt) => 30 * dt),
  "a chaser that arrives": chaser(Math.min),
  "a snake": snake((timer) => timer - 0.14),
};

const wrong = {
  "a platformer on raw frames": platformer,
  "sparks with drag in each frame": particles((spark, dt) => {
    spark.x += spark.vx * dt;
    spark.vx *= 0.97;
  }),
  "a tween that restarts from zero": yoyo(() => 0),
  "pipes from a timer that is zeroed": pipes(() => 0),
  "a point for each frame": scoreTimer(() => 1),
  "a camera that lerps by k * dt": camera((dt) => 5 * dt),
  "states whose timer is zeroed": enemy(() => 0),
  "a sprite that counts frames": sprite(() => 1 / 60),
  "a blink in each frame": game(
    { on: true },
    (s) => (s.on = !s.on),
    (s) => s,
  ),
  "a background that snaps back": scroller((x) => (x <= -800 ? 0 : x)),
  "stamina drained in each frame": stamina(() => 0.5),
  "a chaser that overshoots": chaser((step) => step),
  "a snake whose timer is zeroed": snake(() => 0),
};

const andCapped = (games) =>
  Object.fromEntries(
    Object.entries(games).flatMap(([name, played]) => [
      [name, played],
      [`${name}, with a dt cap`, withCap(played, 0.05)],
    ]),
  );

export const RIGHT = andCapped(right);
export const WRONG = andCapped(wrong);
