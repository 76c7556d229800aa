/* The display behind a run of frames: its rate, the refreshes that were missed, and its clock. */
#ifndef TSL_REFRESH_H
#define TSL_REFRESH_H

#include <stddef.h>

typedef struct {
    double hz;            /* The rate that most frames keep to, or 0 if there is none. */
    double other_hz;      /* If the rate changed, the other one that most frames keep to; or 0. */
    double missed_frames; /* Refreshes that passed with no frame, at the rate that held then. */
    double clock_tick_ms; /* What the clock rounds to, or 0 if the frames show no rounding. */
} tsl_refresh;

/* For at least one length, each finite and not negative. */
tsl_refresh tsl_refresh_of(const double *lengths_ms, size_t count);

#endif
