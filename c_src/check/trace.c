#include "check/trace.h"

#include "base/numeric.h"

#include <math.h>

static const tsl_extent EMPTY = {INFINITY, -INFINITY, 0};

/* A wrap that comes one frame late is 360 degrees out for that frame, and nobody sees it. So a gap
 * that lasts under four frames has only this weight in the choice of the worst. */
static const double BRIEF_WEIGHT = 1e-3;

bool tsl_is_number(double value) {
    return fabs(value) < TSL_LABEL;
}

static tsl_extent extent_of(double value) {
    if (tsl_is_number(value)) {
        return (tsl_extent){value, value, 0};
    }
    double label = isfinite(value) ? fmod(fabs(value) / TSL_LABEL, 64) : 0;
    return (tsl_extent){INFINITY, -INFINITY, (uint64_t)1 << (int)label};
}

static double apart(double a, double b) {
    return tsl_is_number(a) && tsl_is_number(b) ? fabs(a - b) : a != b;
}

static tsl_extent join(tsl_extent a, tsl_extent b) {
    return (tsl_extent){tsl_min(a.low, b.low), tsl_max(a.high, b.high), a.labels | b.labels};
}

double tsl_extent_size(tsl_extent extent) {
    return tsl_max(extent.high - extent.low, 0);
}

size_t tsl_trace_seek(const tsl_trace *trace, size_t near, double seconds) {
    /* Most displays are steady, so a leap at the mean frame rate lands on it or beside it. */
    double last = (double)(trace->count - 1);
    double leap = (seconds - trace->seconds[near]) * last / trace->seconds[trace->count - 1];
    near = fabs(leap) > 4 ? (size_t)tsl_clamp((double)near + leap, 0, last) : near;
    while (near > 0 && trace->seconds[near] > seconds + TSL_INSTANT) {
        near--;
    }
    while (near + 1 < trace->count && trace->seconds[near + 1] <= seconds + TSL_INSTANT) {
        near++;
    }
    return near;
}

double tsl_trace_between(const tsl_trace *trace, size_t entry, double seconds) {
    const double *value = &trace->values[entry];
    double passed = seconds - trace->seconds[entry];
    if (passed < TSL_INSTANT || entry + 1 == trace->count) {
        return value[0];
    }
    double share = passed / (trace->seconds[entry + 1] - trace->seconds[entry]);
    if (!tsl_is_number(value[0]) || !tsl_is_number(value[1])) {
        return value[share > 0.5];
    }
    return value[0] + share * (value[1] - value[0]);
}

tsl_extent tsl_trace_extent(const tsl_trace *trace, double from, double until) {
    tsl_extent extent = EMPTY;
    size_t last = tsl_trace_seek(trace, 0, until);
    for (size_t i = tsl_trace_seek(trace, 0, from); i <= last; i++) {
        extent = join(extent, extent_of(trace->values[i]));
    }
    return extent;
}

/* The tree's second half holds the entries, and node i joins nodes 2i and 2i + 1. */
tsl_window tsl_window_open(const tsl_trace *trace, tsl_extent *tree) {
    for (size_t i = 0; i < trace->count; i++) {
        tree[trace->count + i] = extent_of(trace->values[i]);
    }
    for (size_t i = trace->count - 1; i > 0; i--) {
        tree[i] = join(tree[2 * i], tree[2 * i + 1]);
    }
    return (tsl_window){.trace = trace, .tree = tree};
}

tsl_extent tsl_window_move(tsl_window *window, double from, double until) {
    const tsl_trace *trace = window->trace;
    window->first = tsl_trace_seek(trace, window->first, from);
    window->last = tsl_trace_seek(trace, window->last, until);
    tsl_extent extent = join(extent_of(tsl_trace_between(trace, window->first, from)),
                             extent_of(tsl_trace_between(trace, window->last, until)));
    size_t left = trace->count + window->first + 1;
    for (size_t right = trace->count + window->last + 1; left < right; left /= 2, right /= 2) {
        extent = left % 2 ? join(extent, window->tree[left++]) : extent;
        extent = right % 2 ? join(extent, window->tree[--right]) : extent;
    }
    return extent;
}

size_t tsl_trace_first_lost(const tsl_trace *trace) {
    size_t i = 0;
    while (i < trace->count && isfinite(trace->values[i])) {
        i++;
    }
    return i;
}

double tsl_trace_travel(const tsl_trace *trace) {
    double travel = 0;
    for (size_t i = 1; i < trace->count; i++) {
        travel += apart(trace->values[i], trace->values[i - 1]);
    }
    return travel;
}

double tsl_trace_changes(const tsl_trace *trace) {
    double changes = 0;
    for (size_t i = 1; i < trace->count; i++) {
        changes += trace->values[i] != trace->values[i - 1];
    }
    return changes;
}

double tsl_trace_peaks(const tsl_trace *trace) {
    double peaks = 0;
    bool is_rising = false;
    for (size_t i = 1; i < trace->count; i++) {
        double rise = trace->values[i] - trace->values[i - 1];
        peaks += is_rising && rise < 0;
        is_rising = rise == 0 ? is_rising : rise > 0;
    }
    return peaks;
}

tsl_gap tsl_trace_gap(const tsl_trace *trace, const tsl_trace *expected, double until) {
    bool is_coarser = trace->count <= expected->count;
    const tsl_trace *coarse = is_coarser ? trace : expected;
    const tsl_trace *fine = is_coarser ? expected : trace;
    until = tsl_min(until, fine->seconds[fine->count - 1]) + TSL_INSTANT;
    tsl_gap gap = {0};
    double recent[4] = {0};
    double best = -1;
    size_t i = 0;
    for (size_t j = 0; i < coarse->count && coarse->seconds[i] <= until; i++) {
        double now = coarse->seconds[i];
        j = tsl_trace_seek(fine, j, now);
        double a = coarse->values[i];
        double b = tsl_trace_between(fine, j, now);
        double size = recent[i % 4] = apart(a, b);
        gap.mean += size;
        double lasting = tsl_min(tsl_min(recent[0], recent[1]), tsl_min(recent[2], recent[3]));
        if (lasting + BRIEF_WEIGHT * size > best) {
            best = lasting + BRIEF_WEIGHT * size;
            gap = (tsl_gap){gap.mean, size, now, is_coarser ? a : b, is_coarser ? b : a};
        }
    }
    gap.mean /= (double)i;
    return gap;
}
