/* A trace is one quantity of somebody's game, observed after every frame of one display. */
#ifndef TSL_TRACE_H
#define TSL_TRACE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Text, null and absence are observed as whole multiples of this: equal or not, with no size. */
#define TSL_LABEL 0x1p900

/* Times closer than this many seconds are one instant, rounded two ways. */
#define TSL_INSTANT 1e-9

/* Entry 0 is the start. A mean over many seeds has `luck`: how far chance alone may move it. */
typedef struct {
    const double *seconds, *values, *luck;
    size_t count;
} tsl_trace;

/* The values in a stretch of a trace: its lowest and highest number, and one bit for each label. */
typedef struct {
    double low, high;
    uint64_t labels;
} tsl_extent;

/* A stretch that slides along a trace. With the tree, a long one costs no more than a short one. */
typedef struct {
    const tsl_trace *trace;
    tsl_extent *tree; /* room for 2 x count */
    size_t first, last;
} tsl_window;

/* What one pass along a trace shows. */
typedef struct {
    tsl_extent extent;
    double travel, changes;       /* how far it goes in all, and in how many frames */
    double peaks, shortest_cycle; /* its turns from rising to falling, and the least time between */
    double first_run, longest_run; /* how far it goes before it turns */
    double top_rise, top_stride; /* the most in one frame; in each of two, which leaves out jumps */
    double shortest_frame, longest_frame;
} tsl_outline;

/* How two traces differ. The rest describe the moment of the worst difference. */
typedef struct {
    double mean, worst, seconds, value, expected;
} tsl_gap;

static inline bool tsl_is_number(double value) {
    return value > -TSL_LABEL && value < TSL_LABEL;
}

/* The last entry that is not after `seconds`. The search starts at `near`. */
size_t tsl_trace_seek(const tsl_trace *trace, size_t near, double seconds);

/* The value at `seconds`, on a straight line between the entries around it. */
double tsl_trace_at(const tsl_trace *trace, size_t near, double seconds);

/* Whether it has `value` at `entry`, at the next, or on the way between them. */
bool tsl_trace_passes(const tsl_trace *trace, size_t entry, double value);

/* Highest minus lowest; 0 if there is no number. */
double tsl_extent_size(tsl_extent extent);
tsl_extent tsl_trace_extent(const tsl_trace *trace, double from, double until);

tsl_window tsl_window_open(const tsl_trace *trace, tsl_extent *tree);
tsl_extent tsl_window_move(tsl_window *window, double from, double until);

/* The index of its first NaN or infinity, or `count`. */
size_t tsl_trace_first_lost(const tsl_trace *trace);

tsl_outline tsl_trace_outline(const tsl_trace *trace);

/* Measured at the frames of whichever has fewer. Two different labels are 1 apart, and a NaN or an
 * infinity in `trace` is the worst difference. */
tsl_gap tsl_trace_gap(const tsl_trace *trace, const tsl_trace *expected, double until);

#endif
