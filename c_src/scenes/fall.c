/* Free fall from rest. Either Euler ends g T dt / 2 from the truth, on opposite sides. */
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

/* Height counts from the exact end of the fall: from its start, the energy would be zero. */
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
