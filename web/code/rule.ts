import { RULES } from "../generated/rules.js";
import type { Settings } from "../generated/schema.js";

/** The one line that is printed beside a lane. A loop that ignores dt has a number in its place. */
export function updateRule(settings: Settings): string {
  const { scene, loop, stepHz } = settings;
  const rule = RULES[scene](settings);
  if (loop !== "per-frame") return rule;
  return rule.replaceAll("*dt", `/${stepHz}`).replace("dt", `1/${stepHz}`);
}
