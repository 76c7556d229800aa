/* The kernels for bodies that touch nothing. */
#include "physics/blocks.h"

/* Motions stepped together: enough independent work to keep the processor busy. */
enum { BLOCK = 4, WIDE_BLOCK = 6 };

/* In semi-implicit Euler and Verlet, each operation of a spring's step waits for the one before.
 * They also need few registers, so a wider block can fill the waits. */
TSL_INLINE int spring_block(tsl_integrator method) {
    return method == TSL_SEMI_IMPLICIT || method == TSL_VERLET ? WIDE_BLOCK : BLOCK;
}

/* Takes all the steps while the block is in registers. */
TSL_INLINE void step_block(tsl_integrator method, tsl_force force, tsl_pair strength,
                           tsl_motion *motions, int width, tsl_pair dt, int steps) {
    tsl_motion block[WIDE_BLOCK];
    copy_block(block, motions, width);
    do {
        FOR_EACH(i, width) {
            block[i] = tsl_integrate(method, force, strength, block[i], dt);
        }
    } while (--steps > 0);
    copy_block(motions, block, width);
}

TSL_INLINE void step_all(tsl_integrator method, tsl_force force, double strength, int width,
                         tsl_batch batch) {
    tsl_pair dt = tsl_both(batch.dt);
    tsl_motion *next = batch.motions, *end = next + batch.count;
    for (tsl_motion *rest = end - batch.count % (size_t)width; next < rest; next += width) {
        step_block(method, force, tsl_both(strength), next, width, dt, batch.steps);
    }
    for (; next < end; next++) {
        step_block(method, force, tsl_both(strength), next, 1, dt, batch.steps);
    }
}

void tsl_step_falling(const tsl_batch *batch, double acceleration) {
    FOR_INTEGRATOR(batch->integrator,
                   step_all(method, tsl_uniform_force, acceleration, BLOCK, *batch));
}

void tsl_step_springs(const tsl_batch *batch, double stiffness) {
    FOR_INTEGRATOR(batch->integrator,
                   step_all(method, tsl_spring_force, -stiffness, spring_block(method), *batch));
}
