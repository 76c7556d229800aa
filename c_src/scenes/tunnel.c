/* A body dropped on a slab whose top is at 0. It sticks if the contact test sees it. */
#include "physics/flight.h"
#include "scenes/scene.h"

#include <math.h>

enum { IS_CAUGHT, CAUGHT_AT };

static void change_defaults(tsl_settings *settings) {
    settings->height = 10;
}

static tsl_motion start(const tsl_settings *settings, tsl_pair variety) {
    (void)variety;
    return (tsl_motion){{settings->height}, {0 - settings->speed}};
}

/* How far into a step the slab notices the body. Infinity if it does not. */
static double time_of_catch(const tsl_settings *settings, const tsl_batch *batch, tsl_motion from,
                            double to) {
    if (to > 0) {
        return INFINITY;
    }
    if (settings->contact == TSL_OVERLAP) {
        return to >= -settings->thickness ? batch->dt : INFINITY;
    }
    double curve = -settings->gravity * tsl_path_bend(batch->integrator);
    return tsl_min(tsl_time_of_impact(from.position[0], from.velocity[0], curve), batch->dt);
}

static void step(tsl_stage *stage, const tsl_batch *batch) {
    tsl_motion *body = batch->motions;
    tsl_pair gravity = {-stage->settings->gravity};
    for (int i = 0; i < batch->steps && stage->memory[IS_CAUGHT] == 0; i++) {
        tsl_motion from = *body;
        *body =
            tsl_integrate(batch->integrator, tsl_uniform_force, gravity, from, tsl_both(batch->dt));
        double caught_after = time_of_catch(stage->settings, batch, from, body->position[0]);
        if (caught_after < INFINITY) {
            stage->memory[IS_CAUGHT] = 1;
            stage->memory[CAUGHT_AT] = tsl_stage_seconds(stage, batch, i) + caught_after;
            *body = (tsl_motion){{0}, {0}};
        }
    }
}

static tsl_pair exact(const tsl_stage *stage, double seconds) {
    const tsl_settings *settings = stage->settings;
    tsl_shaft slab = {-settings->gravity, INFINITY, 0};
    tsl_flight from = {settings->height, -settings->speed};
    return (tsl_pair){tsl_flight_exact(from, &slab, seconds).position};
}

static double energy(const tsl_settings *settings, tsl_motion body) {
    return tsl_energy_aloft(settings->gravity, body.position[0], body.velocity[0]);
}

static void report(const tsl_stage *stage, tsl_reading *reading) {
    reading->tunnelled = stage->lead.position[0] < -stage->settings->thickness;
    reading->hit_seconds = stage->memory[IS_CAUGHT] != 0 ? stage->memory[CAUGHT_AT] : NAN;
}

const tsl_scene tsl_scene_tunnel = {
    .dimensions = 1,
    .uses = TSL_USES(integrator) | TSL_USES(contact) | TSL_USES(gravity) | TSL_USES(height) |
            TSL_USES(speed) | TSL_USES(thickness),
    .change_defaults = change_defaults,
    .start = start,
    .step = step,
    .exact = exact,
    .energy = energy,
    .report = report,
};
