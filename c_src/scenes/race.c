/* Steady motion. No integrator can get it wrong, so every fault on show is the loop's. */
#include "scenes/scene.h"

static void change_defaults(tsl_settings *settings) {
    settings->speed = 300;
}

static tsl_motion start(const tsl_settings *settings, tsl_pair variety) {
    (void)variety;
    return (tsl_motion){{0}, {settings->speed}};
}

static void step(tsl_stage *stage, const tsl_batch *batch) {
    (void)stage;
    for (int i = 0; i < batch->steps; i++) {
        batch->motions->position += batch->motions->velocity * batch->dt;
    }
}

static tsl_pair exact(const tsl_stage *stage, double seconds) {
    return (tsl_pair){stage->settings->speed * seconds};
}

const tsl_scene tsl_scene_race = {
    .dimensions = 1,
    .uses = TSL_USES(speed),
    .change_defaults = change_defaults,
    .start = start,
    .step = step,
    .exact = exact,
};
