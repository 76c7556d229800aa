// The one line that is printed beside a lane.
import type { Settings } from "../generated/schema.js";

const short = (value: number): number => +value.toPrecision(4);

function easing({ smoothing, keep }: Settings): string {
  if (smoothing === "per-frame") return `${short(1 - keep)}`;
  if (smoothing === "linear") return `${short(60 * (1 - keep))}*dt`;
  return `(1 - exp(-${short(-60 * Math.log(keep))}*dt))`;
}

function integration({ scene, integrator }: Settings): string {
  const [p, force] =
    scene === "spring" ? ["x", "-k*x"] : scene === "orbit" ? ["p", "g(p)"] : ["y", "g"];
  const move = `${p} += v*dt`;
  const kick = `v += ${force}*dt`.replace("+= -", "-= ");
  const isUniform = force === "g";
  return {
    explicit: isUniform ? `${move}; ${kick}` : `a = ${force}; ${move}; v += a*dt`,
    "semi-implicit": `${kick}; ${move}`,
    verlet: isUniform ? `y += (v + g*dt/2)*dt; ${kick}` : `${kick}/2; ${move}; ${kick}/2`,
    rk4: `[${p}, v] = rk4(${p}, v, dt)`,
  }[integrator];
}

/** The step that a lane takes, contact aside. `g` is gravity with its sign, and `k` stiffness. */
export function updateRule(settings: Settings): string {
  const { scene, speed, stepHz } = settings;
  const ignoresDt = settings.loop === "per-frame";
  if (scene === "race") return ignoresDt ? `x += ${short(speed / stepHz)}` : `x += ${speed}*dt`;
  const rule = scene === "follow" ? `x += (target - x)*${easing(settings)}` : integration(settings);
  return ignoresDt ? rule.replaceAll("*dt", `/${stepHz}`).replace("dt", `1/${stepHz}`) : rule;
}
