/* What a run of frame lengths says about the machine that made them. */
#ifndef TSL_FRAME_STATS_H
#define TSL_FRAME_STATS_H

#include <stddef.h>

typedef struct {
    double seconds, fps;
    double p5_ms, median_ms, p95_ms, p99_ms, worst_ms;
    double refresh_hz;    /* The rate that most frames keep to, or 0 if there is none. */
    double missed_frames; /* Refreshes that passed with no frame. */
    double clock_tick_ms; /* The unit of all the lengths, or 0 if it is 1 us or less. */
} tsl_frame_stats;

/* For at least one length, each finite and not negative. Overwrites the lengths. */
tsl_frame_stats tsl_frame_stats_of(double *lengths_ms, size_t count);

/* The value that `share` of the others lie below, interpolated between ranks. Reorders them. */
double tsl_quantile(double *values, size_t count, double share);

#endif
