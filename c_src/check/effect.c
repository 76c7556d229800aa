#include "check/effect.h"

#include "base/numeric.h"
#include "check/grade.h"

#include <math.h>

/* Fewer cycles than this give no fair pace. */
static const double FEWEST_CYCLES = 3;

static double change(const tsl_trace *trace, double from, double until) {
    return tsl_trace_between(trace, tsl_trace_seek(trace, 0, until), until) -
           tsl_trace_between(trace, tsl_trace_seek(trace, 0, from), from);
}

/* For a trace of 0s and 1s: how long it stays at 1 each time, on average. */
static double seconds_on(const tsl_trace *trace) {
    double seconds = 0;
    for (size_t i = 1; i < trace->count; i++) {
        seconds += trace->values[i - 1] * (trace->seconds[i] - trace->seconds[i - 1]);
    }
    return seconds / tsl_max(1, tsl_trace_peaks(trace));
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
    size_t lost = tsl_trace_first_lost(trace);
    if (lost < trace->count) {
        double then = trace->seconds[lost];
        double expected = design->values[tsl_trace_seek(design, 0, then)];
        return (tsl_effect){TSL_OFFSET, trace->values[lost], expected, NAN, then};
    }
    tsl_extent seen = tsl_trace_extent(trace, 0, INFINITY);
    tsl_extent usual = tsl_trace_extent(design, 0, INFINITY);
    if (seen.labels || usual.labels) {
        return offset;
    }
    double end = tsl_min(trace->seconds[trace->count - 1], design->seconds[design->count - 1]);
    double start = design->values[0];
    double peaks = design->luck ? 0 : tsl_trace_peaks(design);
    tsl_effect speed = effect(TSL_SPEED, change(trace, 0, end), change(design, 0, end), 0);
    tsl_effect lately =
        effect(TSL_SPEED, change(trace, end / 2, end), change(design, end / 2, end), 0);
    bool keeps_going = fabs(lately.expected) > TSL_SLIGHT_SHARE * tsl_extent_size(usual) &&
                       fabs(speed.expected) > tsl_extent_size(usual) / 2 && peaks < FEWEST_CYCLES;
    if (keeps_going) {
        return differs(speed) && differs(lately) && speed.ratio >= 0 ? speed : offset;
    }
    tsl_effect cycle = effect(TSL_CYCLE, tsl_trace_peaks(trace), peaks, 0);
    if (peaks >= FEWEST_CYCLES && fabs(cycle.value - peaks) > 1 && differs(cycle)) {
        return cycle;
    }
    tsl_effect duration = effect(TSL_DURATION, seconds_on(trace), seconds_on(design), 0);
    bool is_switch = usual.low == 0 && usual.high == 1 && seen.low == 0 && seen.high == 1;
    if (is_switch && peaks > 0 && tsl_trace_changes(design) <= 2 * peaks + 1 && differs(duration)) {
        return duration;
    }
    tsl_effect peak = usual.high - start >= start - usual.low
                          ? effect(TSL_PEAK, seen.high, usual.high, start)
                          : effect(TSL_PEAK, seen.low, usual.low, start);
    return differs(peak) && !is_switch ? peak : offset;
}
