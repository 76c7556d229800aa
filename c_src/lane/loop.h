/*
 * A loop turns a frame into steps, and knows no scene. It books every moment in a ledger:
 *
 *     wall = simulated + dropped + hidden + pending - gained
 *
 * `simulated` is not kept here. The world adds it up from the steps that it really takes, so a
 * mistake in a loop shows as a ledger that does not balance.
 */
#ifndef TSL_LOOP_H
#define TSL_LOOP_H

#include "lane/display.h"
#include "paced/tsl_paced.h"

typedef struct {
    double steps, dt;
    double alpha; /* NaN without an accumulator */
    double used;  /* seconds of game time that the frame adds, after any cap */
} tsl_plan;

typedef struct {
    const tsl_settings *settings;
    tsl_loop_kind kind;
    double step;
    tsl_sum wall;
    double dropped, hidden, pending, gained;
    double refused; /* how far the clock has gone back without the loop following it */
    tsl_paced paced;
} tsl_loop;

/* Whether the loop has an accumulator, and so takes zero or more equal steps in each frame. */
TSL_INLINE bool tsl_loop_has_fixed_step(tsl_loop_kind kind) {
    return kind == TSL_LOOP_ACCUMULATOR || kind == TSL_LOOP_PACED;
}

/* Returns the plan to report until the first frame has run: no steps. */
tsl_plan tsl_loop_start(tsl_loop *loop, const tsl_settings *settings, double first_stamp_ms);

/* Plans one frame. The plan is written through a pointer for speed: returning it would copy fields
 * that were stored a moment ago, and the processor stalls on such a load. */
void tsl_loop_plan(tsl_loop *loop, const tsl_frame *frame, tsl_plan *plan);

#endif
