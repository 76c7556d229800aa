/* Bodies in a box, with elastic side walls. They pass through each other, so each has a closed
 * form. All start below the lid: only a body that gains energy can touch it. */
#include "physics/flight.h"
#include "scenes/scene.h"

static void change_defaults(tsl_settings *settings) {
    settings->height = 10;
    settings->restitution = 1;
}

static tsl_box box_of(const tsl_settings *settings) {
    double lid = tsl_max(1.2 * settings->height, 1);
    return (tsl_box){{0, -settings->gravity},
                     {2 * lid, lid},
                     {1, settings->restitution},
                     (tsl_contact)settings->contact};
}

/* The bodies start in a thin band that slopes down across the box, each end moving towards the
 * other. The lower ones bounce sooner, so the band folds into waves. */
static tsl_motion start(const tsl_settings *settings, tsl_pair variety) {
    double height = settings->height, along = variety[0], across = variety[1];
    return (tsl_motion){{height * (0.1 + 2.2 * along), height * (1 - 0.6 * along - 0.04 * across)},
                        {height * (0.4 - 0.6 * along - 0.02 * across), 0}};
}

static void step(tsl_stage *stage, const tsl_batch *batch) {
    tsl_box box = box_of(stage->settings);
    tsl_step_boxed(batch, &box);
}

static tsl_pair exact(const tsl_stage *stage, double seconds) {
    tsl_box box = box_of(stage->settings);
    tsl_motion from = start(stage->settings, tsl_both(0));
    tsl_pair position;
    for (int axis = 0; axis < 2; axis++) {
        tsl_shaft shaft = {box.acceleration[axis], box.ceiling[axis], box.restitution[axis]};
        tsl_flight flight = {from.position[axis], from.velocity[axis]};
        position[axis] = tsl_flight_exact(flight, &shaft, seconds).position;
    }
    return position;
}

static double energy(const tsl_settings *settings, tsl_motion body) {
    return tsl_energy_aloft(settings->gravity, body.position[1], body.velocity[1]) +
           0.5 * body.velocity[0] * body.velocity[0];
}

static tsl_landmarks mark(const tsl_settings *settings) {
    tsl_box box = box_of(settings);
    return (tsl_landmarks){.width = box.ceiling[0], .height = box.ceiling[1]};
}

const tsl_scene tsl_scene_swarm = {
    .dimensions = 2,
    .uses = TSL_USES(integrator) | TSL_USES(contact) | TSL_USES(bodies) | TSL_USES(gravity) |
            TSL_USES(height) | TSL_USES(restitution),
    .change_defaults = change_defaults,
    .start = start,
    .step = step,
    .exact = exact,
    .energy = energy,
    .mark = mark,
};
