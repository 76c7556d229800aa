import { sharedCore } from "../../core/wasm.js";
import { update } from "../contact.js";
import { constant } from "../dialect.js";
import { presentationOf } from "../loops.js";
import { type Rule, short, type Writer } from "../scene.js";

export const rule: Rule = (settings) => {
  const easing = short(sharedCore().landmarks(settings).easing);
  const shares = {
    "per-frame": `${easing}`,
    linear: `${easing}*dt`,
    exponential: `(1 - exp(-${easing}*dt))`,
  };
  return `x += (target - x)*${shares[settings.smoothing]}`;
};

/** The share of the gap that one step closes. */
const SHARES = { "per-frame": "SHARE", linear: "RATE * dt", exponential: "(1 - exp(-RATE * dt))" };

export const write: Writer = (settings, { easing }) => {
  const isPerFrame = settings.smoothing === "per-frame";
  const move = `(TARGET - body.x) * ${SHARES[settings.smoothing]}`;
  const needsVelocity = presentationOf(settings) === "extrapolate";
  return {
    constants: [
      constant("TARGET", 0),
      isPerFrame
        ? constant("SHARE", easing, "of the gap, closed in each step")
        : constant("RATE", easing, "per second"),
    ],
    axes: ["x"],
    lacksVelocity: !needsVelocity,
    picture: {
      view: { left: 1, right: -0.25, bottom: -1, top: 1 },
      marks: ["box(TARGET, TARGET, -1, 1);", "dot(x, 0);"],
    },
    code: needsVelocity
      ? update(`const double move = ${move};`, "body.x += move;", "body.vx = move / dt;")
      : update(isPerFrame && "(void)dt;", `body.x += ${move};`),
  };
};
