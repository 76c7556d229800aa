import type { Settings } from "../../generated/schema.js";
import { update } from "../contact.js";
import { constant, literal } from "../dialect.js";
import { presentationOf } from "../loops.js";
import { type Rule, short, type Writer } from "../scene.js";

export const rule: Rule = ({ smoothing, keep }) => {
  const shares = {
    "per-frame": `${short(1 - keep)}`,
    linear: `${short(60 * (1 - keep))}*dt`,
    exponential: `(1 - exp(-${short(-60 * Math.log(keep))}*dt))`,
  };
  return `x += (target - x)*${shares[smoothing]}`;
};

function easing({ smoothing, keep }: Settings): [constant: string, share: string] {
  if (smoothing === "per-frame") {
    return [constant("SHARE", literal(1 - keep, 12), "of the gap, closed in each step"), "SHARE"];
  }
  return smoothing === "linear"
    ? [constant("RATE", literal(60 * (1 - keep), 12), "per second"), "RATE * dt"]
    : [constant("RATE", -60 * Math.log(keep), "per second"), "(1 - exp(-RATE * dt))"];
}

export const write: Writer = (settings) => {
  const [rate, share] = easing(settings);
  const move = `(TARGET - body.x) * ${share}`;
  const constants = [constant("TARGET", 0), rate];
  if (presentationOf(settings) === "extrapolate") {
    const code = update(`const double move = ${move};`, "body.x += move;", "body.vx = move / dt;");
    return { constants, body: { x: 1, vx: 0 }, code };
  }
  const code = update(settings.smoothing === "per-frame" && "(void)dt;", `body.x += ${move};`);
  return { constants, body: { x: 1 }, code };
};
