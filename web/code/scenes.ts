// Each scene of c_src/scenes as code to copy. The tests hold the two to the same positions.
import type { Settings } from "../generated/schema.js";
import { bounceInBox, bounceOnFloor, FALLING, integrate, update } from "./contact.js";
import { constant, literal, paragraphs } from "./dialect.js";
import { integration } from "./integrators.js";
import { presentationOf } from "./loops.js";

export interface SceneCode {
  constants: string[];
  /** The fields of `body` at the start. `x` and `y`, where present, are drawn. */
  body: { x?: number; y?: number; vx?: number; vy?: number };
  /** Defines `update(dt)`. */
  code: string;
  /** Whether the code reads `keys.left`, `keys.right` and `keys.jump`. */
  hasKeys?: boolean;
}

type Writer = (settings: Settings) => SceneCode;

const gravity = (settings: Settings, unit = "m"): string =>
  constant("GRAVITY", settings.gravity, `${unit}/s^2; y points up`);

const restitution = (settings: Settings): string =>
  constant("RESTITUTION", settings.restitution, "the share of speed kept in a bounce");

const fall: Writer = (settings) => ({
  constants: [gravity(settings)],
  body: { y: 0, vy: 0 },
  code: update(integration(settings, FALLING)),
});

const race: Writer = ({ speed }) => ({
  constants: [],
  body: { x: 0, vx: speed },
  code: update("body.x += body.vx * dt;"),
});

const bounce: Writer = (settings) => ({
  constants: [gravity(settings), restitution(settings)],
  body: { y: settings.height, vy: 0 },
  code: bounceOnFloor(settings),
});

const spring: Writer = (settings) => ({
  constants: [constant("STIFFNESS", settings.stiffness, "N/m, on 1 kg")],
  body: { x: 1, vx: 0 },
  code: update(integration(settings, { axes: ["x"], force: (x, at) => `-STIFFNESS * ${at(x)}` })),
});

const tunnel: Writer = (settings) => {
  const isSwept = settings.contact === "swept";
  return {
    constants: [gravity(settings), constant("THICKNESS", settings.thickness, "m, down from y = 0")],
    body: { y: settings.height, vy: -settings.speed },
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

const PULL = `// Towards the star at the origin, for each AU of distance.
static double pull(double x, double y) {
  const double distance = sqrt(x * x + y * y);
  return STAR_GM / (distance * distance * distance);
}`;

const orbit: Writer = (settings) => {
  const { eccentricity: e } = settings;
  const strength = Math.PI ** 2;
  return {
    constants: [constant("STAR_GM", strength, "AU^3/s^2, for an orbit of 2 s")],
    body: { x: 1 + e, y: 0, vx: 0, vy: Math.sqrt((strength * (1 - e)) / (1 + e)) },
    code: paragraphs(
      PULL,
      update(
        integration(settings, {
          axes: ["x", "y"],
          force: (axis, at) => `-pull(${at("x")}, ${at("y")}) * ${at(axis)}`,
        }),
      ),
    ),
  };
};

const GROUND_AT = `static double ground_at(double x) {
  return x > LEDGE_X ? LEDGE_HEIGHT : 0;
}`;

const RUN_AND_JUMP = `const bool is_standing = body.y == ground_at(body.x) && body.vy == 0;
if (keys.jump && is_standing) body.vy = JUMP_SPEED;
body.vx = RUN_SPEED * (keys.right - keys.left);

const double from_x = body.x;
integrate(dt);

const bool is_blocked = from_x <= LEDGE_X && body.y < LEDGE_HEIGHT;
body.x = fmin(fmax(body.x, 0), is_blocked ? LEDGE_X : ROOM_WIDTH);
if (body.y <= ground_at(body.x)) {
  body.y = ground_at(body.x);
  body.vy = 0;
}`;

const jump: Writer = (settings) => {
  const { speed, jumpSpeed, ledge } = settings;
  const apex = jumpSpeed ** 2 / (2 * Math.max(settings.gravity, 1e-3));
  return {
    constants: [
      gravity(settings, "px"),
      constant("RUN_SPEED", speed, "px/s"),
      constant("JUMP_SPEED", jumpSpeed, "px/s"),
      constant("ROOM_WIDTH", 2 * speed),
      constant("LEDGE_X", speed),
      constant("LEDGE_HEIGHT", ledge * apex),
    ],
    body: { x: speed / 2, y: 0, vx: 0, vy: 0 },
    code: paragraphs(
      GROUND_AT,
      integrate(settings, { ...FALLING, coasts: "x" }),
      update(RUN_AND_JUMP),
    ),
    hasKeys: true,
  };
};

/** The constant of a smoothing rule, and the share of the gap that one step closes. */
function easing({ smoothing, keep }: Settings): [constant: string, share: string] {
  if (smoothing === "per-frame") {
    return [constant("SHARE", literal(1 - keep, 12), "of the gap, closed in each step"), "SHARE"];
  }
  return smoothing === "linear"
    ? [constant("RATE", literal(60 * (1 - keep), 12), "per second"), "RATE * dt"]
    : [constant("RATE", -60 * Math.log(keep), "per second"), "(1 - exp(-RATE * dt))"];
}

const follow: Writer = (settings) => {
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

const swarm: Writer = (settings) => {
  const { height } = settings;
  const lid = Math.max(1.2 * height, 1);
  return {
    constants: [
      gravity(settings),
      restitution(settings),
      constant("WIDTH", 2 * lid, "of the box, whose sides lose no speed"),
      constant("HEIGHT", lid),
    ],
    body: { x: 0.1 * height, y: height, vx: 0.4 * height, vy: 0 },
    code: bounceInBox(settings),
  };
};

const unwritten: Writer = () => ({
  constants: [],
  body: { x: 0, vx: 0 },
  code: update("// Put this scene's own step here.", "body.x += body.vx * dt;"),
});

const WRITERS: Partial<Record<Settings["scene"], Writer>> = {
  fall,
  race,
  bounce,
  spring,
  tunnel,
  orbit,
  jump,
  follow,
  swarm,
};

export const sceneCode = (settings: Settings): SceneCode =>
  (WRITERS[settings.scene] ?? unwritten)(settings);
