/* Tests and choices on both halves of a tsl_pair at once, without branching. */
#ifndef TSL_SIMD_H
#define TSL_SIMD_H

#include "base/numeric.h"

/* What comparing pairs gives: all ones in a half where the comparison holds. */
typedef int64_t tsl_mask __attribute__((vector_size(16)));

/* The address of half 0 or 1 of a pair. Writing pair[half], where `half` is not a constant, makes
 * the compiler copy the pair to the stack first. */
TSL_INLINE double *tsl_half(const tsl_pair *pair, int half) {
    return (double *)pair + half;
}

TSL_INLINE tsl_pair tsl_choose(tsl_mask mask, tsl_pair yes, tsl_pair no) {
    return (tsl_pair)(((tsl_mask)yes & mask) | ((tsl_mask)no & ~mask));
}

/* The minimum, the maximum and the sign bits are each one WebAssembly instruction, but the compiler
 * does not recognise them in the portable forms below. */
#ifdef __wasm_simd128__
#define tsl_lesser __builtin_wasm_pmin_f64x2
#define tsl_greater __builtin_wasm_pmax_f64x2
#define tsl_mask_bits(mask) ((unsigned)__builtin_wasm_bitmask_i64x2(mask))
#else
TSL_INLINE tsl_pair tsl_lesser(tsl_pair a, tsl_pair b) {
    return tsl_choose((tsl_mask)(b < a), b, a);
}

TSL_INLINE tsl_pair tsl_greater(tsl_pair a, tsl_pair b) {
    return tsl_choose((tsl_mask)(b > a), b, a);
}

/* The sign bits: bit 0 for the first half, and bit 1 for the second. */
TSL_INLINE unsigned tsl_mask_bits(tsl_mask mask) {
    return (unsigned)((mask[0] < 0) | (mask[1] < 0) << 1);
}
#endif

#endif
