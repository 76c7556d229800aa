/*
 * What one place in a game's code (a site) did during one run, in a fixed amount of memory.
 *
 * A game is played four times. Three displays are steady: slow, the design rate, and fast. The
 * fourth, the probe, switches between 16 short frames and 16 long ones, and averages the design
 * rate. The game's state is much the same on either side of a switch, so a site's change there
 * shows how it depends on dt, whatever chance, chaos or a live player are doing.
 */
#ifndef TSL_TALLY_H
#define TSL_TALLY_H

#include <stdbool.h>

enum { TSL_PROBE_BLOCK = 16, TSL_KEPT_GAPS = 48, TSL_KEPT_ARCS = 8 };

/* The power of dt that a site's change follows. */
enum { TSL_POWER_0, TSL_POWER_1, TSL_POWER_2, TSL_POWERS };

/* One frame, as the run has seen it. Starts as zeros. */
typedef struct {
    double number, seconds, length;
    double since_switch; /* frames since the length last jumped, */
    double switch_size;  /* and the logarithm of that jump's ratio; 0 before the first */
    bool has_input;
} tsl_probe_frame;

/* What a site did in one frame. Only writes that carry on from an earlier frame are counted. */
typedef struct {
    double amount;      /* the sizes of its changes, added up; 0 if it ran and changed nothing */
    double writes;      /* how many there were, */
    double objects;     /* and to how many different values */
    double bias, error; /* what rounding added to the amount, with and without its sign */
    double low, high;   /* the values that it left */
    double from, to;    /* its first write of the frame, carried on or not */
    double newcomers;   /* how many of the objects it did not change in the frame before */
} tsl_sample;

/* A rise that slows steadily to a stop, as a jump's does. */
typedef struct {
    double seconds, height, follows_input;
} tsl_arc;

/* All doubles, so that the host can copy it from the page as an array. Starts as zeros. */
typedef struct {
    double frames_run, frames_moved, frames_in_a_row, frames_on_input;
    double amount, amount_each, objects, writes, bias, error, low, high;

    /* Votes on the power of dt: just after each switch, and once a smoothed dt has caught up. */
    double at_once[TSL_POWERS], settled[TSL_POWERS];

    /* The latest times from one frame in which it ran to the next, and its writes in each. */
    double gap_count, gaps[TSL_KEPT_GAPS], gap_writes[TSL_KEPT_GAPS];
    double arc_count;
    tsl_arc arcs[TSL_KEPT_ARCS];

    /* What the next frame needs. */
    double last_frame, last_seconds, streak, last_amount, amount_before_switch;
    double last_to, last_rise, slowing, arc_frames, arc_is_from_rest;
    tsl_arc arc;
} tsl_site_tally;

/* The length in ms of the probe's frame with this number, counted from 0. */
double tsl_probe_frame_ms(double design_fps, int frame);

void tsl_probe_begin_frame(tsl_probe_frame *frame, double seconds, bool has_input);

/* Call it once for each site that ran in the frame. */
void tsl_tally_add(tsl_site_tally *tally, const tsl_probe_frame *frame, const tsl_sample *sample);

#endif
