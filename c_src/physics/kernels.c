#include "physics/kernels.h"

#include "physics/flight.h"

#include <stdbool.h>

/* Motions stepped together: enough independent work to fill the processor, in 8 registers. */
enum { BLOCK = 4 };

/* Boxed motions are stepped through memory, this many at a time so that they stay in cache. */
enum { TILE = 512 };

typedef int64_t pair_mask __attribute__((vector_size(16)));

#define UNROLL _Pragma("GCC unroll 4")

/* Runs `call` with `method` as a constant, which gives each integrator its own copy. */
#define FOR_INTEGRATOR(chosen, call)                                                               \
    switch (chosen) {                                                                              \
        INTEGRATOR_CASE(TSL_EXPLICIT, call)                                                        \
        INTEGRATOR_CASE(TSL_SEMI_IMPLICIT, call)                                                   \
        INTEGRATOR_CASE(TSL_VERLET, call)                                                          \
        INTEGRATOR_CASE(TSL_RK4, call)                                                             \
    }
#define INTEGRATOR_CASE(constant, call)                                                            \
    case constant: {                                                                               \
        const tsl_integrator method = constant;                                                    \
        call;                                                                                      \
    } break;

/* Takes all the steps while the block is in registers. */
TSL_INLINE void step_free_block(tsl_integrator method, tsl_force force, tsl_pair strength,
                                tsl_motion *motions, int width, tsl_pair dt, int steps) {
    tsl_motion block[BLOCK];
    UNROLL for (int i = 0; i < width; i++) {
        block[i] = motions[i];
    }
    do {
        UNROLL for (int i = 0; i < width; i++) {
            block[i] = tsl_integrate(method, force, strength, block[i], dt);
        }
    } while (--steps > 0);
    UNROLL for (int i = 0; i < width; i++) {
        motions[i] = block[i];
    }
}

TSL_INLINE void step_free(tsl_integrator method, tsl_force force, tsl_pair strength,
                          tsl_batch batch) {
    tsl_pair dt = tsl_both(batch.dt);
    tsl_motion *next = batch.motions, *end = next + batch.count;
    for (tsl_motion *blocks_end = end - batch.count % BLOCK; next < blocks_end; next += BLOCK) {
        step_free_block(method, force, strength, next, BLOCK, dt, batch.steps);
    }
    for (; next < end; next++) {
        step_free_block(method, force, strength, next, 1, dt, batch.steps);
    }
}

void tsl_step_falling(const tsl_batch *batch, double acceleration) {
    FOR_INTEGRATOR(batch->integrator,
                   step_free(method, tsl_uniform_force, tsl_both(acceleration), *batch))
}

void tsl_step_springs(const tsl_batch *batch, double stiffness){
    FOR_INTEGRATOR(batch->integrator,
                   step_free(method, tsl_spring_force, tsl_both(-stiffness), *batch))}

TSL_INLINE bool any(pair_mask mask) {
#ifdef __wasm_simd128__
    return __builtin_wasm_any_true_v128((signed char __attribute__((vector_size(16))))mask);
#else
    return mask[0] | mask[1];
#endif
}

TSL_INLINE tsl_pair choose(pair_mask mask, tsl_pair yes, tsl_pair no) {
    return (tsl_pair)(((pair_mask)yes & mask) | ((pair_mask)no & ~mask));
}

TSL_INLINE pair_mask outside(tsl_pair position, tsl_pair ceiling) {
    return (pair_mask)(position < 0) | (pair_mask)(position > ceiling);
}

/* The overlap rule: mirror the position in the wall that it passed, and scale the velocity. */
TSL_INLINE tsl_motion mirror(tsl_motion moved, const tsl_box *box) {
    tsl_pair position = moved.position;
    tsl_pair wall = choose((pair_mask)(position < 0), tsl_both(0), box->ceiling);
    pair_mask hit = outside(position, box->ceiling);
    tsl_pair mirrored = choose(hit, 2 * wall - position, position);
    return (tsl_motion){choose(outside(mirrored, box->ceiling), wall, mirrored),
                        choose(hit, -box->restitution * moved.velocity, moved.velocity)};
}

/* Steps again, hit by hit, each axis of a motion that would end outside the box. */
static void sweep(tsl_motion *motion, const tsl_box *box, tsl_integrator method, double dt) {
    tsl_motion moved =
        tsl_integrate(method, tsl_uniform_force, box->acceleration, *motion, tsl_both(dt));
    pair_mask hit = outside(moved.position, box->ceiling);
    UNROLL for (int axis = 0; axis < 2; axis++) {
        if (hit[axis]) {
            tsl_shaft shaft = {box->acceleration[axis], box->ceiling[axis], box->restitution[axis]};
            tsl_flight from = {motion->position[axis], motion->velocity[axis]};
            tsl_flight to = tsl_flight_sweep(from, &shaft, tsl_path_bend(method), dt);
            moved.position[axis] = to.position;
            moved.velocity[axis] = to.velocity;
        }
    }
    *motion = moved;
}

/* Steps a block, unless that needs a sweep: then it leaves the block alone and returns false. */
TSL_INLINE bool step_boxed_block(tsl_integrator method, const tsl_box *box, tsl_motion *motions,
                                 int width, tsl_pair dt) {
    tsl_motion moved[BLOCK];
    pair_mask hit = {0, 0};
    UNROLL for (int i = 0; i < width; i++) {
        moved[i] = tsl_integrate(method, tsl_uniform_force, box->acceleration, motions[i], dt);
        hit |= outside(moved[i].position, box->ceiling);
    }
    if (any(hit)) {
        if (box->contact == TSL_SWEPT) {
            return false;
        }
        UNROLL for (int i = 0; i < width; i++) {
            moved[i] = mirror(moved[i], box);
        }
    }
    UNROLL for (int i = 0; i < width; i++) {
        motions[i] = moved[i];
    }
    return true;
}

/* A call in the hot loop would push its values out of registers, so sweeps wait until after it. */
TSL_INLINE void step_boxed_tile(tsl_integrator method, const tsl_box *shared, tsl_motion *next,
                                size_t count, double seconds) {
    const tsl_box box = *shared;
    tsl_pair dt = tsl_both(seconds);
    tsl_motion *to_sweep[TILE], *end = next + count;
    size_t sweeps = 0;
    for (tsl_motion *blocks_end = end - count % BLOCK; next < blocks_end; next += BLOCK) {
        if (!step_boxed_block(method, &box, next, BLOCK, dt)) {
            UNROLL for (int i = 0; i < BLOCK; i++) {
                to_sweep[sweeps++] = next + i;
            }
        }
    }
    for (; next < end; next++) {
        if (!step_boxed_block(method, &box, next, 1, dt)) {
            to_sweep[sweeps++] = next;
        }
    }
    for (size_t i = 0; i < sweeps; i++) {
        sweep(to_sweep[i], shared, method, seconds);
    }
}

void tsl_step_boxed(const tsl_batch *batch, const tsl_box *box) {
    for (size_t first = 0; first < batch->count; first += TILE) {
        size_t count = batch->count - first < TILE ? batch->count - first : TILE;
        for (int step = 0; step < batch->steps; step++) {
            FOR_INTEGRATOR(batch->integrator,
                           step_boxed_tile(method, box, batch->motions + first, count, batch->dt))
        }
    }
}
