/*
 * The core's own elementary functions. C libraries differ in their last bit; these use only
 * + - * / and so give the same bits everywhere. Each is good to a few units in the last place.
 */
#ifndef TSL_NUMERIC_H
#define TSL_NUMERIC_H

#include <stdint.h>

#define TSL_INLINE static inline __attribute__((always_inline))
#define TSL_TAU 6.283185307179586

/* One 16-byte vector: a 2-D body's x and y, or two 1-D bodies. */
typedef double tsl_pair __attribute__((vector_size(16)));

double tsl_exp(double x);

/* For x > 0. */
double tsl_log(double x);

/* {cos, sin} of an angle given in whole turns. */
tsl_pair tsl_circle(double turns);

TSL_INLINE tsl_pair tsl_both(double value) {
    return (tsl_pair){value, value};
}

TSL_INLINE double tsl_min(double a, double b) {
    return b < a ? b : a;
}

TSL_INLINE double tsl_max(double a, double b) {
    return b > a ? b : a;
}

TSL_INLINE double tsl_clamp(double value, double low, double high) {
    return tsl_min(tsl_max(value, low), high);
}

/* A running total that keeps its rounding error (Kahan summation), so that 1/60 added 600 times is
 * exactly 10. Equal terms in a row are counted and multiplied, not added one by one. The total is
 * therefore the same whether 600 steps come in one batch or in 600. */
typedef struct {
    double total;
    double earlier, excess; /* the sum before the latest run of terms, and its rounding error */
    double term, repeats;
} tsl_sum;

TSL_INLINE void tsl_sum_repeat(tsl_sum *sum, double term, double times) {
    if (term != sum->term) {
        sum->excess = (sum->total - sum->earlier) - (sum->term * sum->repeats - sum->excess);
        sum->earlier = sum->total;
        sum->term = term;
        sum->repeats = 0;
    }
    sum->repeats += times;
    sum->total = sum->earlier + (term * sum->repeats - sum->excess);
}

TSL_INLINE void tsl_sum_add(tsl_sum *sum, double term) {
    tsl_sum_repeat(sum, term, 1);
}

/* MurmurHash3's finaliser: each bit of the input changes about half of the output's. */
TSL_INLINE uint32_t tsl_scramble(uint32_t bits) {
    bits = (bits ^ (bits >> 16)) * 0x85ebca6bU;
    bits = (bits ^ (bits >> 13)) * 0xc2b2ae35U;
    return bits ^ (bits >> 16);
}

/* The index-th number in [0, 1) of a seed's sequence. There is no generator to advance, so a
 * display can work out its next frame, leave it untaken, and get the same frame again later. */
TSL_INLINE double tsl_random(uint32_t seed, uint32_t index) {
    return tsl_scramble(tsl_scramble(seed) + (index + 1) * 0x9e3779b9U) * 0x1p-32;
}

#endif
