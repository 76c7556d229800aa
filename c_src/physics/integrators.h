/*
 * The four integrators, each written once on 16-byte vectors. They are always inlined, so a caller
 * that names its method and force gets straight-line SIMD code with no call and no branch.
 */
#ifndef TSL_INTEGRATORS_H
#define TSL_INTEGRATORS_H

#include "base/numeric.h"
#include "tables/choices.h"

typedef struct {
    tsl_pair position, velocity;
} tsl_motion;

/* The acceleration at a position, for a force of the given strength. */
typedef tsl_pair (*tsl_force)(tsl_pair strength, tsl_pair position);

TSL_INLINE tsl_pair tsl_uniform_force(tsl_pair strength, tsl_pair position) {
    (void)position;
    return strength;
}

TSL_INLINE tsl_pair tsl_spring_force(tsl_pair strength, tsl_pair position) {
    return strength * position;
}

TSL_INLINE tsl_motion tsl_rk4(tsl_force force, tsl_pair strength, tsl_motion from, tsl_pair dt) {
    tsl_pair p = from.position, v1 = from.velocity, half = 0.5 * dt, sixth = dt / 6;
    tsl_pair a1 = force(strength, p);
    tsl_pair v2 = v1 + a1 * half, a2 = force(strength, p + v1 * half);
    tsl_pair v3 = v1 + a2 * half, a3 = force(strength, p + v2 * half);
    tsl_pair v4 = v1 + a3 * dt, a4 = force(strength, p + v3 * dt);
    /* Under a uniform force v3 is v2, and one multiplication gives the same bits as two sums. */
    tsl_pair middle = force == tsl_uniform_force ? 4 * v2 : 2 * (v2 + v3);
    return (tsl_motion){p + (v1 + middle + v4) * sixth, v1 + (a1 + 2 * (a2 + a3) + a4) * sixth};
}

TSL_INLINE tsl_motion tsl_integrate(tsl_integrator method, tsl_force force, tsl_pair strength,
                                    tsl_motion from, tsl_pair dt) {
    tsl_pair p = from.position, v = from.velocity, a = force(strength, p);
    switch (method) {
    case TSL_EXPLICIT:
        p += v * dt;
        v += a * dt;
        break;
    case TSL_SEMI_IMPLICIT:
        v += a * dt;
        p += v * dt;
        break;
    case TSL_VERLET:
        p += v * dt + a * (0.5 * dt) * dt;
        v += (a + force(strength, p)) * (0.5 * dt);
        break;
    case TSL_RK4:
        return tsl_rk4(force, strength, from, dt);
    }
    return (tsl_motion){p, v};
}

/* Under a uniform acceleration a, a step of length t ends at p + v t + bend a t². The exact answer
 * has bend 1/2; explicit Euler has 0, and semi-implicit Euler 1. */
TSL_INLINE double tsl_path_bend(tsl_integrator method) {
    return method == TSL_EXPLICIT ? 0 : method == TSL_SEMI_IMPLICIT ? 1 : 0.5;
}

#endif
