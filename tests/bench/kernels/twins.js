// The crowd kernels in plain JavaScript, giving the same bits as the core.
//
// Each twin is generated, so that it is what a patient expert would write out by hand: one function
// for each scene, integrator and contact, with its settings as literals, its array a constant, its
// loop unrolled and, for many steps, a block of bodies kept in local variables.
import { flight, sweep } from "./flight.js";

const BENDS = { explicit: 0, "semi-implicit": 1, verlet: 0.5, rk4: 0.5 };

function scramble(bits) {
  bits = Math.imul(bits ^ (bits >>> 16), 0x85ebca6b);
  bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
  return bits ^ (bits >>> 16);
}

const random = (seed, index) =>
  (scramble((scramble(seed) + Math.imul(index + 1, 0x9e3779b9)) | 0) >>> 0) / 2 ** 32;

export function hashOf(state) {
  const words = new Int32Array(state.buffer);
  let low = 0x811c9dc5 | 0;
  let high = 0x9e3779b9 | 0;
  for (let i = 0; i < words.length; i += 2) {
    low = Math.imul(((low << 13) | (low >>> 19)) ^ words[i], 0x9e3779b1);
    high = Math.imul(((high << 13) | (high >>> 19)) ^ words[i + 1], 0x9e3779b1);
  }
  high = scramble(high ^ scramble(low));
  const halves = [high, scramble(low ^ high)];
  return halves.map((half) => (half >>> 0).toString(16).padStart(8, "0")).join("");
}

/** Each axis of a body: what moves it, its walls, and its start from two random numbers. */
function axesOf({ scene, gravity, height, restitution, stiffness }) {
  const lid = Math.max(1.2 * height, 1);
  const falling = { a: -gravity, restitution };
  return {
    fall: [{ ...falling, p: "0", v: `(r0 - r1) * ${gravity}` }],
    spring: [{ k: -stiffness, p: "1 - 2 * r0", v: `r1 * ${Math.sqrt(stiffness)}` }],
    bounce: [{ ...falling, ceiling: Infinity, p: `${height} * (1 - 0.75 * r0)`, v: "0" }],
    swarm: [
      {
        a: 0,
        restitution: 1,
        ceiling: 2 * lid,
        p: `${height} * (0.1 + 2.2 * r0)`,
        v: `${height} * (0.4 - 0.6 * r0 - 0.02 * r1)`,
      },
      { ...falling, ceiling: lid, p: `${height} * (1 - 0.6 * r0 - 0.04 * r1)`, v: "0" },
    ],
  }[scene];
}

/** Whatever does not depend on the body is worked out here, and a zero force is left out. */
function uniformStep(integrator, a, dt, p, v) {
  const plus = (term) => (a === 0 ? "" : ` + ${term}`);
  const kick = (change) => (a === 0 ? "" : `${v} += ${change};`);
  return {
    explicit: `${p} += ${v} * ${dt}; ${kick(a * dt)}`,
    "semi-implicit": `${kick(a * dt)} ${p} += ${v} * ${dt};`,
    verlet: `${p} += ${v} * ${dt}${plus(0.5 * a * dt * dt)}; ${kick(a * dt)}`,
    rk4: `${p} += (${v} + 4 * (${v}${plus(a * (0.5 * dt))}) + (${v}${plus(a * dt)})) * ${dt / 6};
      ${kick((a + 4 * a + a) * (dt / 6))}`,
  }[integrator];
}

function springStep(integrator, k, dt, p, v) {
  const half = 0.5 * dt;
  return `const a = ${k} * ${p}; ${
    {
      explicit: `${p} += ${v} * ${dt}; ${v} += a * ${dt};`,
      "semi-implicit": `${v} += a * ${dt}; ${p} += ${v} * ${dt};`,
      verlet: `${p} += ${v} * ${dt} + a * ${half} * ${dt}; ${v} += (a + ${k} * ${p}) * ${half};`,
      rk4: `const u2 = ${v} + a * ${half}, a2 = ${k} * (${p} + ${v} * ${half});
        const u3 = ${v} + a2 * ${half}, a3 = ${k} * (${p} + u2 * ${half});
        const u4 = ${v} + a3 * ${dt}, a4 = ${k} * (${p} + u3 * ${dt});
        ${p} += (${v} + 2 * (u2 + u3) + u4) * ${dt / 6};
        ${v} += (a + 2 * (a2 + a3) + a4) * ${dt / 6};`,
    }[integrator]
  }`;
}

function contactRule({ integrator, contact }, { a, ceiling, restitution }, dt, p, v) {
  const hasLid = ceiling < Infinity;
  const isOutside = `${p} < 0${hasLid ? ` || ${p} > ${ceiling}` : ""}`;
  if (contact === "overlap") {
    const rebound = `${v} *= ${-restitution};`;
    if (!hasLid) return `if (${p} < 0) { ${p} = -${p}; ${rebound} }`;
    return `if (${isOutside}) {
      const wall = ${p} < 0 ? 0 : ${ceiling};
      ${p} = 2 * wall - ${p}; ${rebound}
      if (${isOutside}) ${p} = wall;
    }`;
  }
  return `if (${isOutside}) {
    if (from === 0 && speed === 0) { ${p} = from; ${v} = speed; }
    else {
      flight[0] = from; flight[1] = speed;
      sweep(${a}, ${ceiling}, ${restitution}, ${BENDS[integrator]}, ${dt});
      ${p} = flight[0]; ${v} = flight[1];
    }
  }`;
}

function stepOfAxis(settings, axis, p, v) {
  const dt = 1 / settings.fps;
  if (axis.k) return `{ ${springStep(settings.integrator, axis.k, dt, p, v)} }`;
  return `{ const from = ${p}, speed = ${v};
    ${uniformStep(settings.integrator, axis.a, dt, p, v)}
    ${axis.ceiling ? contactRule(settings, axis, dt, p, v) : ""} }`;
}

/** The body of a loop over `width` axes at `state[i]`, each a position and then a velocity. */
function blockOf(settings, width, isInLocals) {
  const axes = axesOf(settings);
  const parts = Array.from({ length: width }, (_, n) => {
    const [p, v] = [`state[(i + ${2 * n}) | 0]`, `state[(i + ${2 * n + 1}) | 0]`];
    return {
      load: `let p${n} = ${p}, v${n} = ${v};`,
      step: stepOfAxis(settings, axes[n % axes.length], `p${n}`, `v${n}`),
      store: `${p} = p${n}; ${v} = v${n};`,
    };
  });
  if (!isInLocals) return parts.map(({ load, step, store }) => load + step + store).join("\n");
  const all = (name) => parts.map((part) => part[name]).join("\n");
  return `${all("load")} for (let n = steps; n > 0; n--) { ${all("step")} } ${all("store")}`;
}

let made = 0;

/**
 * `width` axes are stepped in each turn of the loop, and must divide the crowd's. A width of 0 gives
 * the loop that most people write: one body at a time, one pass a step, over an array passed in.
 */
export function makeTwin(settings, width, isInLocals) {
  const axes = axesOf(settings);
  const state = new Float64Array(2 * axes.length * settings.bodies);
  const pass = (count, end) =>
    `for (let i = 0; i < ${end}; i = (i + ${2 * count}) | 0) { ${blockOf(settings, count, isInLocals)} }`;
  const step = width
    ? `(steps) => { ${isInLocals ? "" : "for (; steps > 0; steps--)"} ${pass(width, state.length)} }`
    : `(steps, state) => { for (; steps > 0; steps--) ${pass(axes.length, "state.length")} }`;
  const start = `() => { for (let body = 0, i = 0; body < ${settings.bodies}; body++) {
    const r0 = body && random(${settings.seed}, 2 * body), r1 = body && random(${settings.seed}, 2 * body + 1);
    ${axes.map(({ p, v }) => `state[i++] = ${p}; state[i++] = ${v};`).join(" ")} } }`;
  // The number keeps an engine from sharing code between twins, which would undo its constants.
  const source = `/* ${made++} */ const [state, flight, sweep, random] = given; return [${start}, ${step}];`;
  const [restart, advance] = new Function("given", source)([state, flight, sweep, random]);
  return { state, restart, step: (steps) => advance(steps, state) };
}
