/* Frame statistics for web/frames/stats.ts. */
#include "wasm/stats.def"
#include "stats/frame_stats.h"
#include "wasm/heap.h"
#include "wasm/record.h"

TSL_EXPORT const double *stats_of_frames(double *lengths_ms, size_t count) {
    TSL_RETURN_RECORD(FRAME_STATS, tsl_frame_stats_of(lengths_ms, count));
}
