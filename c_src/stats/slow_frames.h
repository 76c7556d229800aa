/*
 * A game that is far too slow for its display makes frames of 3, 2, 3, 4 refreshes, and none of
 * one. The paced loop has no need to find that display, but a summary of the frames does.
 */
#ifndef TSL_SLOW_FRAMES_H
#define TSL_SLOW_FRAMES_H

#include <stddef.h>

/* The longest period, in ms, of which the frames last various whole numbers; 0 if there is none. */
double tsl_period_of_slow_frames(const double *lengths_ms, size_t count);

#endif
