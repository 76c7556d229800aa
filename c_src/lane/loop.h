/*
 * A loop turns a frame into steps, and knows no scene. It books every moment in a ledger:
 *
 *     wall = simulated + dropped + hidden + pending - gained
 *
 * The world keeps `simulated`, from the steps that it really takes, so the balance is a true check.
 */
#ifndef TSL_LOOP_H
#define TSL_LOOP_H

#include "lane/display.h"
#include "paced/tsl_paced.h"

typedef struct {
    double steps, dt;
    double alpha; /* NaN without an accumulator */
    double used;  /* how far the frame moves the game on */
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

/* Whether the loop takes as many steps of one length as time has made due. */
TSL_INLINE bool tsl_loop_has_fixed_step(tsl_loop_kind kind) {
    return kind == TSL_LOOP_ACCUMULATOR || kind == TSL_LOOP_PACED;
}

/* Returns the plan that stands before any frame. */
tsl_plan tsl_loop_start(tsl_loop *loop, const tsl_settings *settings, double first_stamp_ms);

/* Writes the plan in place: copying a struct that was just filled in stalls the processor. */
void tsl_loop_plan(tsl_loop *loop, const tsl_frame *frame, tsl_plan *plan);

#endif
