/* Puts a size on what a player would see on one display, in the terms that suit the quantity. */
#ifndef TSL_EFFECT_H
#define TSL_EFFECT_H

#include "check/trace.h"
#include "check/words.h"

/* `value` and `expected` are a change over the run, a peak, the seconds that it stays on, a count
 * of cycles, or the value at `seconds`. `ratio` compares them; for a peak, from the start. */
typedef struct {
    tsl_effect_kind kind;
    double value, expected, ratio, seconds;
} tsl_effect;

tsl_effect tsl_effect_of(const tsl_trace *trace, const tsl_trace *design);

#endif
