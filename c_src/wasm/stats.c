/* Frame statistics for web/frames/stats.ts. They cross as float64s, in the order written here. */
#include "stats/frame_stats.h"
#include "wasm/heap.h"

#include <string.h>

TSL_EXPORT const double *stats_of_frames(double *lengths_ms, size_t count) {
    tsl_frame_stats stats = tsl_frame_stats_of(lengths_ms, count);
    const double values[] = {
        stats.seconds, stats.fps,      stats.p5_ms,      stats.median_ms,     stats.p95_ms,
        stats.p99_ms,  stats.worst_ms, stats.refresh_hz, stats.missed_frames, stats.clock_tick_ms};
    static double record[sizeof values / sizeof *values];
    return memcpy(record, values, sizeof values);
}
