/* A ball dropped on a floor. A bounce turns a small error in time into a large one in height. */
#include "physics/flight.h"
#include "scenes/scene.h"

#include <math.h>

static tsl_motion start(const tsl_settings *settings, tsl_pair variety) {
    return (tsl_motion){{settings->height * (1 - 0.75 * variety[0])}, {0}};
}

static void step(tsl_stage *stage, const tsl_batch *batch) {
    const tsl_settings *settings = stage->settings;
    tsl_step_boxed(batch,
                   &(tsl_box){tsl_both(-settings->gravity), tsl_both(INFINITY),
                              tsl_both(settings->restitution), (tsl_contact)settings->contact});
}

static tsl_pair exact(const tsl_stage *stage, double seconds) {
    const tsl_settings *settings = stage->settings;
    tsl_shaft shaft = {-settings->gravity, INFINITY, settings->restitution};
    return (tsl_pair){
        tsl_flight_exact((tsl_flight){settings->height, 0}, &shaft, seconds).position};
}

static double energy(const tsl_settings *settings, tsl_motion body) {
    return tsl_energy_aloft(settings->gravity, body.position[0], body.velocity[0]);
}

const tsl_scene tsl_scene_bounce = {
    .dimensions = 1,
    .uses = TSL_USES(integrator) | TSL_USES(contact) | TSL_USES(bodies) | TSL_USES(gravity) |
            TSL_USES(height) | TSL_USES(restitution),
    .start = start,
    .step = step,
    .exact = exact,
    .energy = energy,
};
