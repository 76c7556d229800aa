#include "stats/frame_stats.h"

#include "base/numeric.h"
#include "stats/quantile.h"
#include "stats/refresh.h"

tsl_frame_stats tsl_frame_stats_of(double *lengths_ms, size_t count) {
    tsl_sum total_ms = {0};
    double worst_ms = 0;
    for (size_t i = 0; i < count; i++) {
        tsl_sum_add(&total_ms, lengths_ms[i]);
        worst_ms = tsl_max(worst_ms, lengths_ms[i]);
    }
    tsl_refresh refresh = tsl_refresh_of(lengths_ms, count);
    tsl_frame_stats stats = {
        .seconds = total_ms.total / 1000,
        .fps = total_ms.total > 0 ? 1000 * (double)count / total_ms.total : 0,
        .worst_ms = worst_ms,
        .refresh_hz = refresh.hz,
        .other_refresh_hz = refresh.other_hz,
        .missed_frames = refresh.missed_frames,
        .clock_tick_ms = refresh.clock_tick_ms,
    };
    /* These come last, since they put the frames out of order. */
    stats.median_ms = tsl_quantile(lengths_ms, count, 0.5);
    stats.p5_ms = tsl_quantile(lengths_ms, count, 0.05);
    stats.p95_ms = tsl_quantile(lengths_ms, count, 0.95);
    stats.p99_ms = tsl_quantile(lengths_ms, count, 0.99);
    return stats;
}
