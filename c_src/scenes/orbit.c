/* A Kepler orbit with semi-major axis 1 round a star at the origin, from its farthest point. */
#include "scenes/scene.h"

#include <math.h>

#define YEAR 2.0
#define STAR_PULL (TSL_TAU * TSL_TAU / (YEAR * YEAR))

static double length(tsl_pair vector) {
    return sqrt(vector[0] * vector[0] + vector[1] * vector[1]);
}

static tsl_pair inverse_square(tsl_pair strength, tsl_pair position) {
    double distance = length(position);
    return strength * position / (distance * distance * distance);
}

static tsl_motion start(const tsl_settings *settings, tsl_pair variety) {
    (void)variety;
    double e = settings->eccentricity;
    return (tsl_motion){{1 + e, 0}, {0, sqrt(STAR_PULL * (1 - e) / (1 + e))}};
}

static void step(tsl_stage *stage, const tsl_batch *batch) {
    (void)stage;
    for (int i = 0; i < batch->steps; i++) {
        *batch->motions = tsl_integrate(batch->integrator, inverse_square, tsl_both(-STAR_PULL),
                                        *batch->motions, tsl_both(batch->dt));
    }
}

/* Solves Kepler's equation, M = E + e sin E, for the eccentric anomaly E by Newton's method. Angles
 * are in turns and count from the farthest point, hence the plus sign. Starting at E = 0, the
 * method converges for every eccentricity below 1. */
static tsl_pair exact(const tsl_stage *stage, double seconds) {
    double e = stage->settings->eccentricity;
    double mean = seconds / YEAR - floor(seconds / YEAR + 0.5);
    double eccentric = 0, correction = 1;
    tsl_pair circle = {1, 0};
    /* Each round squares the error, so after a correction of 1e-9 it is below a double's
     * precision. */
    while (fabs(correction) > 1e-9) {
        correction = (eccentric + e * circle[1] / TSL_TAU - mean) / (1 + e * circle[0]);
        eccentric -= correction;
        circle = tsl_circle(eccentric);
    }
    return (tsl_pair){circle[0] + e, sqrt(1 - e * e) * circle[1]};
}

/* This orbit's true energy is -STAR_PULL / 2. With a negative start, a planet that gained energy
 * would get a ratio below 1. Adding STAR_PULL makes the start +STAR_PULL / 2, so a gain of 10%
 * reads as 1.1. */
static double energy(const tsl_settings *settings, tsl_motion body) {
    (void)settings;
    double speed = length(body.velocity);
    return 0.5 * speed * speed - STAR_PULL / length(body.position) + STAR_PULL;
}

static tsl_landmarks mark(const tsl_settings *settings) {
    double e = settings->eccentricity;
    return (tsl_landmarks){
        .width = 2, .height = 2 * sqrt(1 - e * e), .centre_x = e, .star_pull = STAR_PULL};
}

const tsl_scene tsl_scene_orbit = {
    .dimensions = 2,
    .uses = TSL_USES(integrator) | TSL_USES(eccentricity),
    .start = start,
    .step = step,
    .exact = exact,
    .energy = energy,
    .mark = mark,
};
