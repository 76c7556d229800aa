// What each file of scenes/ exports, and the parts that they share. Each is a scene of c_src/scenes
// as code to copy, and the tests hold the two to the same positions.
import type { Landmarks } from "../core/wasm.js";
import type { Settings } from "../generated/schema.js";
import { constant } from "./dialect.js";
import type { Axis } from "./integrators.js";

/** How the page to copy shows a scene. */
export interface Picture {
  /** The part of the scene that is in view. */
  view: { left: number; right: number; bottom: number; top: number };
  /** JavaScript that draws it with `box(left, right, bottom, top)` and `dot(x, y)`. */
  marks: string[];
}

export interface SceneCode {
  constants: string[];
  /** The axes along which `body` moves. */
  axes: Axis[];
  /** Set if the code has no use for `body.vx` and `body.vy`. */
  lacksVelocity?: boolean;
  /** Defines `update(dt)`. */
  code: string;
  picture: Picture;
  /** Whether the code reads `keys.left`, `keys.right` and `keys.jump`. */
  hasKeys?: boolean;
}

export type Writer = (settings: Settings, landmarks: Landmarks) => SceneCode;

/** The step in one line, contact aside. */
export type Rule = (settings: Settings) => string;

export const short = (value: number): number => +value.toPrecision(4);

export const gravity = (settings: Settings, unit = "m"): string =>
  constant("GRAVITY", settings.gravity, `${unit}/s^2; y points up`);

export const restitution = (settings: Settings): string =>
  constant("RESTITUTION", settings.restitution, "the share of speed kept in a bounce");

/** One step of position `p` under `force`. `g` is gravity with its sign, and `k` stiffness. */
export function integrationRule({ integrator }: Settings, p: string, force: string): string {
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
