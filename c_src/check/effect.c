/* Puts a size on what a player would see on one display, in the terms that suit the quantity. */
#include "check/judge.h"

#include "base/numeric.h"

#include <math.h>

/* Fewer cycles than this give no fair pace. */
static const double FEWEST_CYCLES = 3;

/* For a trace of 0s and 1s: how long it stays at 1 each time, on average. */
static double seconds_on(const tsl_trace *trace, double peaks) {
    double seconds = 0;
    for (size_t i = 1; i < trace->count; i++) {
        seconds += trace->values[i - 1] * (trace->seconds[i] - trace->seconds[i - 1]);
    }
    return seconds / tsl_max(1, peaks);
}

static tsl_effect effect(tsl_effect_kind kind, double value, double expected, double start) {
    return (tsl_effect){kind, value, expected, (value - start) / (expected - start), 0};
}

static bool differs(tsl_effect it) {
    return isfinite(it.ratio) && fabs(it.ratio - 1) > TSL_SLIGHT_SHARE;
}

tsl_effect tsl_effect_of(const tsl_trace *trace, const tsl_trace *design) {
    tsl_gap gap = tsl_trace_gap(trace, design, INFINITY);
    tsl_effect offset = {TSL_OFFSET, gap.value, gap.expected, NAN, gap.seconds};
    tsl_outline other = tsl_trace_outline(trace);
    tsl_outline own = tsl_trace_outline(design);
    tsl_extent seen = other.extent;
    tsl_extent usual = own.extent;
    if (seen.labels || usual.labels) {
        return offset;
    }
    double end = tsl_min(trace->seconds[trace->count - 1], design->seconds[design->count - 1]);
    double start = design->values[0];
    double peaks = design->luck ? 0 : own.peaks;
    double last = tsl_trace_at(trace, 0, end);
    double usual_last = tsl_trace_at(design, 0, end);
    tsl_effect speed = effect(TSL_SPEED, last - trace->values[0], usual_last - start, 0);
    tsl_effect lately = effect(TSL_SPEED, last - tsl_trace_at(trace, 0, end / 2),
                               usual_last - tsl_trace_at(design, 0, end / 2), 0);
    bool keeps_going = fabs(lately.expected) > TSL_SLIGHT_SHARE * tsl_extent_size(usual) &&
                       fabs(speed.expected) > tsl_extent_size(usual) / 2 && peaks < FEWEST_CYCLES;
    if (keeps_going) {
        return differs(speed) && differs(lately) && speed.ratio >= 0 ? speed : offset;
    }
    tsl_effect cycle = effect(TSL_CYCLE, other.peaks, peaks, 0);
    if (peaks >= FEWEST_CYCLES && fabs(cycle.value - peaks) > 1 && differs(cycle)) {
        return cycle;
    }
    tsl_effect duration =
        effect(TSL_DURATION, seconds_on(trace, other.peaks), seconds_on(design, own.peaks), 0);
    bool is_switch = usual.low == 0 && usual.high == 1 && seen.low == 0 && seen.high == 1;
    if (is_switch && peaks > 0 && differs(duration)) {
        return duration;
    }
    tsl_effect peak = usual.high - start >= start - usual.low
                          ? effect(TSL_PEAK, seen.high, usual.high, start)
                          : effect(TSL_PEAK, seen.low, usual.low, start);
    return differs(peak) && !is_switch ? peak : offset;
}
