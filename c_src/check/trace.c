#include "check/trace.h"

#include "base/numeric.h"

#include <math.h>

/* A wrap that comes one frame late is 360 degrees out for that frame, and nobody sees it. So a gap
 * that lasts under four frames has only this weight in the choice of the worst. */
static const double BRIEF_WEIGHT = 1e-3;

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
    double ahead = (seconds - trace->seconds[near]) * last;
    if (fabs(ahead) > 2 * trace->seconds[trace->count - 1]) {
        double leap = ahead / trace->seconds[trace->count - 1];
        near = (size_t)tsl_clamp((double)near + leap + 0.5, 0, last);
    }
    while (near > 0 && trace->seconds[near] > seconds + TSL_INSTANT) {
        near--;
    }
    while (near + 1 < trace->count && trace->seconds[near + 1] <= seconds + TSL_INSTANT) {
        near++;
    }
    return near;
}

double tsl_trace_at(const tsl_trace *trace, size_t near, double seconds) {
    size_t entry = tsl_trace_seek(trace, near, seconds);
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

bool tsl_trace_passes(const tsl_trace *trace, size_t entry, double value) {
    const double *at = &trace->values[entry];
    return value == at[0] || (entry + 1 < trace->count &&
                              (value == at[1] || (tsl_is_number(at[0]) && tsl_is_number(at[1]) &&
                                                  (value - at[0]) * (value - at[1]) < 0)));
}

tsl_extent tsl_trace_extent(const tsl_trace *trace, double from, double until) {
    tsl_extent extent = {INFINITY, -INFINITY, 0};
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
    tsl_extent extent = join(extent_of(tsl_trace_at(trace, window->first, from)),
                             extent_of(tsl_trace_at(trace, window->last, until)));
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

tsl_outline tsl_trace_outline(const tsl_trace *trace) {
    tsl_outline it = {extent_of(trace->values[0]), .shortest_frame = INFINITY,
                      .shortest_cycle = INFINITY};
    double peaked = -INFINITY;
    double run = 0;
    double stride = 0;
    for (size_t i = 1; i < trace->count; i++) {
        const double *at = &trace->values[i];
        double frame = trace->seconds[i] - trace->seconds[i - 1];
        it.shortest_frame = tsl_min(it.shortest_frame, frame);
        it.longest_frame = tsl_max(it.longest_frame, frame);
        it.extent = join(it.extent, extent_of(at[0]));
        it.travel += apart(at[0], at[-1]);
        double before = stride;
        stride = tsl_is_number(at[0]) && tsl_is_number(at[-1]) ? fabs(at[0] - at[-1]) : 0;
        it.top_stride = tsl_max(it.top_stride, tsl_min(before, stride));
        it.top_rise = tsl_max(it.top_rise, at[0] - at[-1]);
        it.changes += at[0] != at[-1];
        it.shortest_cycle = tsl_is_number(at[-1]) && !tsl_is_number(at[0]) ? 0 : it.shortest_cycle;
        if ((at[0] - at[-1]) * run < 0) {
            if (run > 0) {
                it.peaks++;
                it.shortest_cycle = tsl_min(it.shortest_cycle, trace->seconds[i] - peaked);
                peaked = trace->seconds[i];
            }
            it.first_run = it.first_run > 0 ? it.first_run : fabs(run);
            it.longest_run = tsl_max(it.longest_run, fabs(run));
            run = 0;
        }
        run += at[0] - at[-1];
    }
    return it;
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
        double b = tsl_trace_at(fine, j, now);
        double size = recent[i % 4] = apart(a, b);
        gap.mean += size;
        double lasting = tsl_min(tsl_min(recent[0], recent[1]), tsl_min(recent[2], recent[3]));
        if (lasting + BRIEF_WEIGHT * size > best) {
            best = lasting + BRIEF_WEIGHT * size;
            gap = (tsl_gap){gap.mean, size, now, is_coarser ? a : b, is_coarser ? b : a};
        }
    }
    gap.mean /= (double)i;
    size_t lost = tsl_trace_first_lost(trace);
    if (lost < trace->count) {
        double then = trace->seconds[lost];
        double usual = expected->values[tsl_trace_seek(expected, 0, then)];
        gap = (tsl_gap){gap.mean, INFINITY, then, trace->values[lost], usual};
    }
    return gap;
}
