/*
 * The kernels that step one body or a million. A tsl_motion holds two 1-D bodies or one 2-D body,
 * and to a kernel these are the same: two independent axes.
 */
#ifndef TSL_KERNELS_H
#define TSL_KERNELS_H

#include "physics/integrators.h"

#include <stddef.h>

/* `steps` steps, at least one, of length `dt` for each of `count` motions. */
typedef struct {
    tsl_motion *motions;
    size_t count;
    int steps;
    double dt;
    tsl_integrator integrator;
} tsl_batch;

/* A floor at 0 and a ceiling on each axis. */
typedef struct {
    tsl_pair acceleration, ceiling, restitution;
    tsl_contact contact;
} tsl_box;

void tsl_step_falling(const tsl_batch *batch, double acceleration);
void tsl_step_springs(const tsl_batch *batch, double stiffness);
void tsl_step_boxed(const tsl_batch *batch, const tsl_box *box);

#endif
