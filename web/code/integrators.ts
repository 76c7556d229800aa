// The statements of one integration step, for any force.
import type { Settings } from "../generated/schema.js";
import { lines } from "./dialect.js";

export type Axis = "x" | "y";

export interface Motion {
  /** The axes that the force acts on. */
  axes: Axis[];
  /** An axis that it leaves alone. */
  coasts?: Axis;
  /** The acceleration along an axis. `at` names the position where it is wanted. */
  force(axis: Axis, at: (axis: Axis) => string): string;
  /** Whether the force is the same everywhere. */
  isUniform?: boolean;
}

const here = (axis: Axis): string => `body.${axis}`;

const each = ({ axes }: Motion, write: (axis: Axis) => string): string => lines(...axes.map(write));

const move = (motion: Motion): string => each(motion, (a) => `body.${a} += body.v${a} * dt;`);

const accelerate = (motion: Motion, time: string): string =>
  each(motion, (a) => `body.v${a} += ${motion.force(a, here)} * ${time};`.replace("+= -", "-= "));

function explicit(motion: Motion): string {
  if (motion.isUniform) return lines(move(motion), accelerate(motion, "dt"));
  return lines(
    each(motion, (a) => `const double a${a} = ${motion.force(a, here)};`),
    move(motion),
    each(motion, (a) => `body.v${a} += a${a} * dt;`),
  );
}

/** RK4's slope number `n`, found by following the slope before it for `time`. */
function slope(motion: Motion, n: number, time?: string): string {
  const at = time ? (axis: Axis) => `${axis}${n}` : here;
  const ahead = (rate: string) => (time ? ` + ${rate}${n - 1} * ${time}` : "");
  const positions = motion.axes.map((a) => `${at(a)} = body.${a}${ahead(`v${a}`)}`);
  return lines(
    time && !motion.isUniform && `const double ${positions.join(", ")};`,
    each(
      motion,
      (a) =>
        `const double v${a}${n} = body.v${a}${ahead(`a${a}`)}, a${a}${n} = ${motion.force(a, at)};`,
    ),
  );
}

function rk4(motion: Motion): string {
  const mean = (rate: string) => `(${rate}1 + 2 * ${rate}2 + 2 * ${rate}3 + ${rate}4) * dt / 6`;
  return lines(
    slope(motion, 1),
    slope(motion, 2, "dt / 2"),
    slope(motion, 3, "dt / 2"),
    slope(motion, 4, "dt"),
    each(motion, (a) => `body.${a} += ${mean(`v${a}`)};`),
    each(motion, (a) => `body.v${a} += ${mean(`a${a}`)};`),
  );
}

const METHODS: Record<Settings["integrator"], [note: string, write: (motion: Motion) => string]> = {
  explicit: ["Explicit Euler: move with the old velocity.", explicit],
  "semi-implicit": [
    "Semi-implicit Euler: move with the new velocity.",
    (motion) => lines(accelerate(motion, "dt"), move(motion)),
  ],
  verlet: [
    "Velocity Verlet: half of the acceleration before the move, and half after.",
    (motion) => lines(accelerate(motion, "dt / 2"), move(motion), accelerate(motion, "dt / 2")),
  ],
  rk4: ["Runge-Kutta 4: a weighted mean of four slopes.", rk4],
};

export function integration({ integrator }: Settings, motion: Motion): string {
  const [note, write] = METHODS[integrator];
  const { coasts } = motion;
  return lines(`// ${note}`, write(motion), coasts && `body.${coasts} += body.v${coasts} * dt;`);
}
