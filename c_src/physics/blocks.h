/*
 * What the kernels share. A kernel steps a block of four or six motions together, so that the
 * processor always has independent work. Each kernel is written once; these macros make the
 * compiler produce a copy of it for each integrator.
 */
#ifndef TSL_BLOCKS_H
#define TSL_BLOCKS_H

#include "physics/kernels.h"

/* A loop that the compiler writes out, so that an array indexed by `i` can live in registers. */
#ifdef __clang__
#define UNROLLED _Pragma("clang loop unroll(full)")
#else
#define UNROLLED
#endif
#define FOR_EACH(i, width) UNROLLED for (int(i) = 0; (i) < (width); (i)++)

/* Runs `call` with `method` as a constant, which gives each integrator its own copy. */
#define FOR_INTEGRATOR(chosen, call)                                                               \
    do {                                                                                           \
        switch (chosen) {                                                                          \
            INTEGRATOR_CASE(TSL_EXPLICIT, call)                                                    \
            INTEGRATOR_CASE(TSL_SEMI_IMPLICIT, call)                                               \
            INTEGRATOR_CASE(TSL_VERLET, call)                                                      \
            INTEGRATOR_CASE(TSL_RK4, call)                                                         \
        }                                                                                          \
    } while (0)
#define INTEGRATOR_CASE(constant, call)                                                            \
    case constant: {                                                                               \
        const tsl_integrator method = constant;                                                    \
        call;                                                                                      \
    } break;

/* Copies field by field. Assigning whole structs would compile to a memcpy, and the block would
 * then have to live in memory, not in registers. */
TSL_INLINE void copy_block(tsl_motion *to, const tsl_motion *from, int width) {
    FOR_EACH(i, width) {
        to[i].position = from[i].position;
        to[i].velocity = from[i].velocity;
    }
}

#endif
