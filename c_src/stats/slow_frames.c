#include "stats/slow_frames.h"

#include "base/numeric.h"
#include "stats/quantile.h"

#include <math.h>

enum {
    FEWEST_FRAMES = 24,
    SAMPLE = 399,       /* Odd, so that its median is one frame's length. */
    MOST_REFRESHES = 8, /* In the median frame. */
};

static const double SHORTEST_PERIOD_MS =
    4; /* 250 Hz. A clock's tick would pass for a shorter one. */
static const double CLOCK_ERROR_MS = 1.25; /* A 1 ms clock, and a little lateness. */

/* The period, made exact, or 0. Nine frames in ten must fit it, and one in ten be a single refresh
 * from the median. Any two lengths fit some period: 50 and 190 ms are no sign of 100 Hz. */
static double fitted_period(const double *sample_ms, size_t count, double median_ms,
                            int refreshes) {
    double period_ms = median_ms / refreshes;
    double error_ms = tsl_min(CLOCK_ERROR_MS, period_ms / 8);
    size_t fitting = 0;
    size_t beside_median = 0;
    double total_ms = 0;
    double total_refreshes = 0;
    for (size_t i = 0; i < count; i++) {
        double whole = floor(sample_ms[i] / period_ms + 0.5);
        if (whole >= 1 && fabs(sample_ms[i] - whole * period_ms) <= error_ms) {
            fitting++;
            beside_median += fabs(whole - refreshes) == 1;
            total_ms += sample_ms[i];
            total_refreshes += whole;
        }
    }
    return 10 * fitting >= 9 * count && 10 * beside_median >= count ? total_ms / total_refreshes
                                                                    : 0;
}

double tsl_period_of_slow_frames(const double *lengths_ms, size_t count) {
    if (count < FEWEST_FRAMES) {
        return 0;
    }
    double sample_ms[SAMPLE];
    size_t sampled = count < SAMPLE ? (count - 1) | 1 : SAMPLE;
    for (size_t i = 0; i < sampled; i++) {
        sample_ms[i] = lengths_ms[i * (count / sampled)];
    }
    double median_ms = tsl_quantile(sample_ms, sampled, 0.5);
    double period_ms = 0;
    for (int refreshes = 1; refreshes <= MOST_REFRESHES && period_ms == 0; refreshes++) {
        if (median_ms / refreshes >= SHORTEST_PERIOD_MS) {
            period_ms = fitted_period(sample_ms, sampled, median_ms, refreshes);
        }
    }
    return period_ms;
}
