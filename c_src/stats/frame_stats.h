/* What a run of frame lengths says about the machine that made them. */
#ifndef TSL_FRAME_STATS_H
#define TSL_FRAME_STATS_H

#include <stddef.h>

typedef struct {
    double seconds, fps;
    double p5_ms, median_ms, p95_ms, p99_ms, worst_ms;
    double refresh_hz, other_refresh_hz, missed_frames, clock_tick_ms; /* See refresh.h. */
} tsl_frame_stats;

/* For at least one length, each finite and not negative. Reorders the lengths. */
tsl_frame_stats tsl_frame_stats_of(double *lengths_ms, size_t count);

#endif
