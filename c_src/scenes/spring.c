/*
 * A mass on a spring. Its force depends on position, so explicit Euler gains energy without end,
 * while semi-implicit Euler stays stable for any dt below 2 / sqrt(stiffness).
 */
#include "scenes/scene.h"

#include <math.h>

static tsl_motion start(const tsl_settings *settings, tsl_pair variety) {
    return (tsl_motion){{1 - 2 * variety[0]}, {variety[1] * sqrt(settings->stiffness)}};
}

static void step(tsl_stage *stage, const tsl_batch *batch) {
    tsl_step_springs(batch, stage->settings->stiffness);
}

static tsl_pair exact(const tsl_stage *stage, double seconds) {
    return (tsl_pair){tsl_circle(sqrt(stage->settings->stiffness) * seconds / TSL_TAU)[0]};
}

static double energy(const tsl_settings *settings, tsl_motion body) {
    double stretch = body.position[0], speed = body.velocity[0];
    return 0.5 * speed * speed + 0.5 * settings->stiffness * stretch * stretch;
}

static tsl_landmarks mark(const tsl_settings *settings) {
    return (tsl_landmarks){.top_speed = sqrt(settings->stiffness)};
}

const tsl_scene tsl_scene_spring = {
    .dimensions = 1,
    .uses = TSL_USES(integrator) | TSL_USES(bodies) | TSL_USES(stiffness),
    .start = start,
    .step = step,
    .exact = exact,
    .energy = energy,
    .mark = mark,
};
