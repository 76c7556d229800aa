#include "stats/frame_stats.h"

#include "base/numeric.h"
#include "paced/tsl_paced.h"

#include <math.h>

/* The paced loop's diagnosis describes the moment, so it is asked at up to this many. */
enum { POLLS = 64 };

/* How far out, as a share, the refresh rate that it finds may be. */
static const double RATE_ERROR = 2e-4;

static void swap(double *a, double *b) {
    double kept = *a;
    *a = *b;
    *b = kept;
}

/* Hoare's selection: puts the value of this rank in its place, with none greater before it. */
static void select_rank(double *values, ptrdiff_t count, ptrdiff_t rank) {
    ptrdiff_t low = 0;
    ptrdiff_t high = count - 1;
    for (uint32_t round = 0; low < high; round++) {
        double pivot = values[low + (ptrdiff_t)(tsl_random(0, round) * (double)(high - low))];
        ptrdiff_t left = low;
        ptrdiff_t right = high;
        while (left <= right) {
            while (values[left] < pivot) {
                left++;
            }
            while (values[right] > pivot) {
                right--;
            }
            if (left <= right) {
                swap(&values[left++], &values[right--]);
            }
        }
        low = right < rank ? left : low;
        high = left > rank ? right : high;
    }
}

double tsl_quantile(double *values, size_t count, double share) {
    double place = share * (double)(count - 1);
    size_t rank = (size_t)place;
    select_rank(values, (ptrdiff_t)count, (ptrdiff_t)rank);
    double next = values[count - 1];
    for (size_t i = rank + 1; i < count; i++) {
        next = tsl_min(next, values[i]);
    }
    return values[rank] + (place - (double)rank) * (next - values[rank]);
}

/* Replays the frames through the paced loop, which looks for the display behind them. */
static tsl_frame_stats diagnose(const double *lengths_ms, size_t count) {
    tsl_paced loop;
    tsl_paced_init(&loop, tsl_paced_defaults());
    tsl_paced_frame(&loop, 0);
    tsl_sum clock_ms = {0};
    double rates[POLLS] = {0};
    size_t polls = 0;
    size_t found = 0;
    for (size_t i = 0; i < count; i++) {
        tsl_sum_add(&clock_ms, lengths_ms[i]);
        tsl_paced_frame(&loop, clock_ms.total);
        if ((count - 1 - i) % (count / POLLS + 1) == 0) {
            tsl_paced_diagnosis now = tsl_paced_diagnose(&loop);
            rates[found] = now.refresh_hz;
            found += now.refresh_hz > 0;
            polls += now.state != TSL_PACED_MEASURING;
        }
    }
    tsl_paced_diagnosis last = tsl_paced_diagnose(&loop);
    double seconds = clock_ms.total / 1000;
    double refresh_hz = 2 * found > polls ? tsl_quantile(rates, found, 0.5) : 0;
    /* The loop counts only the misses that it is sure of; a shortfall of frames shows the rest. */
    double shortfall = floor(seconds * refresh_hz * (1 - RATE_ERROR) + 0.5) - (double)count;
    return (tsl_frame_stats){
        .seconds = seconds,
        .fps = clock_ms.total > 0 ? 1000 * (double)count / clock_ms.total : 0,
        .refresh_hz = refresh_hz,
        .missed_frames = refresh_hz > 0 ? tsl_max(last.missed_frames, shortfall) : 0,
        .clock_tick_ms = last.clock_tick_ms,
    };
}

tsl_frame_stats tsl_frame_stats_of(double *lengths_ms, size_t count) {
    tsl_frame_stats stats = diagnose(lengths_ms, count);
    stats.median_ms = tsl_quantile(lengths_ms, count, 0.5);
    stats.p5_ms = tsl_quantile(lengths_ms, count, 0.05);
    stats.p95_ms = tsl_quantile(lengths_ms, count, 0.95);
    stats.p99_ms = tsl_quantile(lengths_ms, count, 0.99);
    stats.worst_ms = tsl_quantile(lengths_ms, count, 1);
    return stats;
}
