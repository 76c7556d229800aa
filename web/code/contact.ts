// The update of a body that falls and bounces: on a floor, or inside a box.
import type { Settings } from "../generated/schema.js";
import { block, constant, lines, paragraphs } from "./dialect.js";
import { integration, type Motion } from "./integrators.js";

export const FALLING: Motion = { axes: ["y"], force: () => "-GRAVITY", isUniform: true };

export const update = (...statements: Parameters<typeof lines>): string =>
  block("static void update(double dt)", ...statements);

export const integrate = (settings: Settings, motion: Motion): string =>
  block("static void integrate(double dt)", integration(settings, motion));

const MIRROR_IN_FLOOR = `// A step that ends under the floor is mirrored in it.
if (body.y < 0) {
  body.y = -body.y;
  body.vy *= -RESTITUTION;
}`;

const MIRROR = `// Mirrors a position in the wall that it passed. If it is still outside, it stays at that wall.
static double mirror(double position, double size) {
  const double wall = position < 0 ? 0 : size;
  const double mirrored = 2 * wall - position;
  return mirrored < 0 || mirrored > size ? wall : mirrored;
}`;

const MIRROR_IN_BOX = `if (body.x < 0 || body.x > WIDTH) {
  body.x = mirror(body.x, WIDTH);
  body.vx = -body.vx;
}
if (body.y < 0 || body.y > HEIGHT) {
  body.y = mirror(body.y, HEIGHT);
  body.vy *= -RESTITUTION;
}`;

const TIME_OF_IMPACT = `// When gap + speed * t + curve * t * t first comes down to 0.
static double time_of_impact(double gap, double speed, double curve) {
  const double discriminant = speed * speed - 4 * curve * gap;
  if (discriminant < 0 || (speed >= 0 && curve >= 0)) return INFINITY;
  const double root = sqrt(discriminant);
  return speed >= 0 ? (speed + root) / (-2 * curve) : 2 * gap / (root - speed);
}`;

const SWEEP_TO_FLOOR = `while (true) {
  const double impact = time_of_impact(body.y, body.vy, curve);
  if (impact >= dt) break;
  integrate(impact);
  dt -= impact;
  body.y = 0;
  body.vy *= -RESTITUTION;
  if (body.vy < REST_SPEED) {
    body.vy = 0;
    return;
  }
}
integrate(dt);
body.y = fmax(body.y, 0);`;

const SWEEP_IN_BOX = `body.x += body.vx * dt;
while (body.x < 0 || body.x > WIDTH) {
  body.x = body.x < 0 ? -body.x : 2 * WIDTH - body.x;
  body.vx = -body.vx;
}
while (true) {
  const double to_floor = time_of_impact(body.y, body.vy, curve);
  const double to_lid = time_of_impact(HEIGHT - body.y, -body.vy, -curve);
  const double impact = fmin(to_floor, to_lid);
  if (impact >= dt) break;
  integrate(impact);
  dt -= impact;
  body.y = to_floor <= to_lid ? 0 : HEIGHT;
  body.vy *= -RESTITUTION;
  if (body.y == 0 && body.vy < REST_SPEED) {
    body.vy = 0;
    return;
  }
}
integrate(dt);
body.y = fmin(fmax(body.y, 0), HEIGHT);`;

const CURVES: Record<Settings["integrator"], string> = {
  explicit: "0",
  "semi-implicit": "-GRAVITY",
  verlet: "-GRAVITY / 2",
  rk4: "-GRAVITY / 2",
};

function sweep(settings: Settings, statements: string): string {
  return paragraphs(
    constant("REST_SPEED", "1e-6", "Without it, ever smaller bounces would never end."),
    integrate(settings, FALLING),
    TIME_OF_IMPACT,
    lines(
      "// Steps to each impact, bounces, and goes on with the time that is left.",
      update(
        `const double curve = ${CURVES[settings.integrator]}; // How this integrator's path bends.`,
        statements,
      ),
    ),
  );
}

export const bounceOnFloor = (settings: Settings): string =>
  settings.contact === "swept"
    ? sweep(settings, SWEEP_TO_FLOOR)
    : update(integration(settings, FALLING), MIRROR_IN_FLOOR);

export const bounceInBox = (settings: Settings): string =>
  settings.contact === "swept"
    ? sweep(settings, SWEEP_IN_BOX)
    : paragraphs(MIRROR, update(integration(settings, { ...FALLING, coasts: "x" }), MIRROR_IN_BOX));
