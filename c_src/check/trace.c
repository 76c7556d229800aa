#include "check/trace.h"

#include "base/numeric.h"

#include <math.h>

/* Instants closer than this are the same one, whichever way they were rounded. */
static const double INSTANT = 1e-9;

/* A prime number of the finest's frames, so that checkpoints keep no time with a game's timers. */
static const double CHECKPOINT_EVERY = 83 / TSL_FINEST_FPS;

/* Splitting a frame longer than this would take away what it is there to test. */
static const double HITCH = 0.05;

typedef struct {
    double *times;
    size_t count, capacity;
    double now, due;
} timeline;

static double on_grid(double seconds) {
    return round(seconds * TSL_FINEST_FPS) / TSL_FINEST_FPS;
}

static void end_frame(timeline *line, double seconds) {
    bool is_checkpoint = fabs(seconds - on_grid(seconds)) < INSTANT;
    line->now = is_checkpoint ? on_grid(seconds) : seconds;
    if (is_checkpoint) {
        line->due = line->now + CHECKPOINT_EVERY;
    }
    if (line->count < line->capacity) {
        line->times[line->count] = line->now;
    }
    line->count++;
}

size_t tsl_trace_times(const double *lengths_ms, size_t frames, double seconds, double *times,
                       size_t capacity, size_t most) {
    timeline line = {.capacity = capacity};
    line.times = times;
    double last = on_grid(seconds);
    end_frame(&line, 0);
    for (size_t frame = 0; line.now < last && line.count <= most; frame++) {
        double end = tsl_min(line.now + lengths_ms[frame % frames] / 1000, last);
        bool is_overdue = line.due < line.now;
        double split = is_overdue ? on_grid((line.now + end) / 2) : line.due;
        bool is_inside = split > line.now + INSTANT && split < end - INSTANT;
        if (is_inside && (is_overdue || end - line.now <= HITCH)) {
            end_frame(&line, split);
        }
        end_frame(&line, end);
    }
    return line.count > most ? most + 1 : line.count;
}

bool tsl_is_label(double value) {
    return value >= TSL_LABEL && value < TSL_LABEL * 0x1p32 &&
           value / TSL_LABEL == floor(value / TSL_LABEL);
}

tsl_span tsl_trace_span(const tsl_trace *trace, double until) {
    tsl_span span = {INFINITY, -INFINITY};
    for (size_t i = 0; i < trace->count && trace->seconds[i] <= until; i++) {
        double value = trace->values[i];
        if (isfinite(value) && !tsl_is_label(value)) {
            span = (tsl_span){tsl_min(span.low, value), tsl_max(span.high, value)};
        }
    }
    return span.low <= span.high ? span : (tsl_span){0, 0};
}

tsl_span tsl_trace_frames(const tsl_trace *trace) {
    tsl_span span = {INFINITY, 0};
    for (size_t i = 1; i < trace->count; i++) {
        double frame = trace->seconds[i] - trace->seconds[i - 1];
        span = (tsl_span){tsl_min(span.low, frame), tsl_max(span.high, frame)};
    }
    return span;
}

size_t tsl_trace_first_lost(const tsl_trace *trace) {
    size_t i = 0;
    while (i < trace->count && isfinite(trace->values[i])) {
        i++;
    }
    return i;
}

size_t tsl_trace_changes(const tsl_trace *trace, double length, double until) {
    size_t changes = 0;
    for (size_t i = 1; i < trace->count && trace->seconds[i] < until; i++) {
        changes += trace->values[i] != trace->values[i - 1] &&
                   trace->seconds[i] - trace->seconds[i - 1] >= length;
    }
    return changes;
}

/* The last entry that is not after `seconds`, searching on from `from`. */
static size_t seek(const tsl_trace *trace, size_t from, double seconds) {
    while (from + 1 < trace->count && trace->seconds[from + 1] < seconds + INSTANT) {
        from++;
    }
    return from;
}

double tsl_trace_at(const tsl_trace *trace, double seconds) {
    size_t i = seek(trace, 0, seconds);
    return fabs(trace->seconds[i] - seconds) < INSTANT ? trace->values[i] : NAN;
}

static double difference(double a, double b, tsl_scale scale) {
    if (!isfinite(a) || !isfinite(b)) {
        return INFINITY;
    }
    if (a != b && (tsl_is_label(a) || tsl_is_label(b))) {
        return tsl_max(scale.range, 2 * scale.tolerance);
    }
    return fabs(a - b);
}

tsl_gap tsl_trace_gap(const tsl_trace *trace, const tsl_trace *other, tsl_scale scale,
                      double until) {
    tsl_gap gap = {.worst = -1, .first_seconds = INFINITY};
    double shared = 0;
    for (size_t i = 0, j = 0; i < trace->count && trace->seconds[i] <= until; i++) {
        i = seek(trace, i, trace->seconds[i]);
        double now = trace->seconds[i];
        j = seek(other, j, now);
        if (fabs(other->seconds[j] - now) >= INSTANT) {
            continue;
        }
        double apart = difference(trace->values[i], other->values[j], scale);
        gap.ends_apart = apart > scale.tolerance;
        gap.first_seconds = tsl_min(gap.first_seconds, gap.ends_apart ? now : INFINITY);
        gap.mean += apart;
        shared++;
        if (apart > gap.worst) {
            gap.worst = apart;
            gap.seconds = now;
            gap.value = trace->values[i];
            gap.expected = other->values[j];
        }
    }
    gap.mean /= shared;
    return gap;
}
