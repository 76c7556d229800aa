/*
 * Free fall from rest. After T seconds, explicit Euler is g T dt / 2 above the exact answer and
 * semi-implicit Euler as far below: 0.82 m after 10 s at 60 fps.
 */
#include "scenes/scene.h"

static tsl_motion start(const tsl_settings *settings, tsl_pair variety) {
    return (tsl_motion){{0}, {(variety[0] - variety[1]) * settings->gravity}};
}

static void step(tsl_stage *stage, const tsl_batch *batch) {
    tsl_step_falling(batch, -stage->settings->gravity);
}

static double depth(const tsl_settings *settings, double seconds) {
    return 0.5 * settings->gravity * seconds * seconds;
}

static tsl_pair exact(const tsl_stage *stage, double seconds) {
    return (tsl_pair){0 - depth(stage->settings, seconds)};
}

/* Height is measured from where the exact fall ends. Measured from the start, the first energy
 * would be zero, and there could be no energy ratio. */
static double energy(const tsl_settings *settings, tsl_motion body) {
    double height = depth(settings, settings->seconds) + body.position[0];
    return tsl_energy_aloft(settings->gravity, height, body.velocity[0]);
}

const tsl_scene tsl_scene_fall = {
    .dimensions = 1,
    .uses = TSL_USES(integrator) | TSL_USES(bodies) | TSL_USES(gravity),
    .start = start,
    .step = step,
    .exact = exact,
    .energy = energy,
};
