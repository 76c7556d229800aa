import { FALLING, update } from "../contact.js";
import { constant, paragraphs } from "../dialect.js";
import { integration } from "../integrators.js";
import { gravity, integrationRule, type Rule, type Writer } from "../scene.js";

export const rule: Rule = (settings) => integrationRule(settings, "y", "g");

export const write: Writer = (settings) => {
  const isSwept = settings.contact === "swept";
  const top = Math.max(settings.height, settings.thickness) || 1;
  return {
    constants: [gravity(settings), constant("THICKNESS", settings.thickness, "m, down from y = 0")],
    axes: ["y"],
    picture: {
      view: { left: -1, right: 1, bottom: -top / 2, top },
      marks: ["box(-1, 1, -THICKNESS, 0);", "dot(0, y);"],
    },
    code: paragraphs(
      "static bool is_caught = false;",
      update(
        "if (is_caught) return;",
        isSwept && "const double from = body.y;",
        integration(settings, FALLING),
        isSwept
          ? "// Tests the whole path of the step, so no speed can skip the slab."
          : "// Tests only where the step ends, so a fast body can skip the slab.",
        `if (body.y <= 0 && ${isSwept ? "from" : "body.y"} >= -THICKNESS) {
  body.y = body.vy = 0;
  is_caught = true;
}`,
      ),
    ),
  };
};
