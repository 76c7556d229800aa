// The four games that the page comes with. Each has one classic fault.
import paddle from "./samples/paddle.html" with { type: "text" };
import platformer from "./samples/platformer.html" with { type: "text" };
import racer from "./samples/racer.html" with { type: "text" };
import shooter from "./samples/shooter.html" with { type: "text" };

export interface Sample {
  label: string;
  /** What a player would complain of. */
  symptom: string;
  text: string;
}

/** By id, which is what a link has after its #. */
export const SAMPLES = new Map<string, Sample>([
  ["paddle", { label: "Paddle", symptom: "The ball is too fast", text: paddle }],
  ["platformer", { label: "Platformer", symptom: "Jumps fall short", text: platformer }],
  ["shooter", { label: "Shooter", symptom: "Too many aliens", text: shooter }],
  ["racer", { label: "Racer", symptom: "The camera lags", text: racer }],
]);

export const FIRST_SAMPLE = "paddle";
