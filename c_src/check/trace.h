/*
 * A trace is one quantity of somebody's game, observed after every frame of one display.
 *
 * The finest display is the reference. A checkpoint is a frame that ends at the same instant as one
 * of the finest's, so that the two observations can be compared as they are.
 */
#ifndef TSL_TRACE_H
#define TSL_TRACE_H

#include <stdbool.h>
#include <stddef.h>

#define TSL_FINEST_FPS 480.0

/* Text, null and absence are observed as whole multiples of this: equal or not, and no size. */
#define TSL_LABEL 0x1p900

/* Entry 0 is the start, at time zero. */
typedef struct {
    const double *seconds, *values;
    size_t count;
} tsl_trace;

typedef struct {
    double low, high;
} tsl_span;

/* The largest difference at the instants that two traces share, and the mean one. */
typedef struct {
    double worst, mean;
    double seconds, value, expected; /* at the worst */
    double first_seconds;            /* when they first differ; infinity if never */
    bool ends_apart;
} tsl_gap;

/* What counts as a difference. A label differs from anything else by `range`. */
typedef struct {
    double range, tolerance;
} tsl_scale;

/* Lays frames of these lengths end to end, over and over, for `seconds`, and splits one now and
 * then to make a checkpoint. Writes up to `capacity` end times, and returns how many there are, or
 * `most` + 1 if there are more than that. */
size_t tsl_trace_times(const double *lengths_ms, size_t frames, double seconds, double *times,
                       size_t capacity, size_t most);

bool tsl_is_label(double value);

/* The lowest and highest of its numbers up to `until`. Both are 0 if it has none. */
tsl_span tsl_trace_span(const tsl_trace *trace, double until);

/* Its shortest and longest frames. */
tsl_span tsl_trace_frames(const tsl_trace *trace);

/* The index of its first NaN or infinity, or `count`. */
size_t tsl_trace_first_lost(const tsl_trace *trace);

/* How many of its frames of at least this `length` change it, before `until`. */
size_t tsl_trace_changes(const tsl_trace *trace, double length, double until);

/* NaN unless a frame ends at that instant. */
double tsl_trace_at(const tsl_trace *trace, double seconds);

tsl_gap tsl_trace_gap(const tsl_trace *trace, const tsl_trace *other, tsl_scale scale,
                      double until);

#endif
