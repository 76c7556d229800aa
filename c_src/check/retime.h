/*
 * Decides whether a trace is the reference's own course, only met a little early or late.
 *
 * A right game can be that: a fixed step lands on either side of a checkpoint, a key press waits
 * for the next frame, a dt cap drops time. But so, nearly, is a wrong one: Euler's falling body is
 * half a frame ahead. What tells them apart is that a right game's lag changes only at an event or
 * a long frame and then stays exactly as it is, while integration error changes it in every frame.
 *
 * So this keeps the set of lags that explain every frame since the last event, and narrows it frame
 * by frame. When none is left, the trace has had an event or is wrong.
 */
#ifndef TSL_RETIME_H
#define TSL_RETIME_H

#include "check/trace.h"

/* A dt cap may shorten a frame that is longer than this. Caps of 0.03 to 1/30 s are common. */
#define TSL_TIGHTEST_CAP 0.03

typedef struct {
    double tolerance;
    bool may_lose_time;   /* on long frames */
    bool may_have_events; /* which wait for a frame's end, and so shift what follows */
    bool is_listed;       /* it belongs to a list whose items come and go */
} tsl_retime_rules;

typedef struct {
    bool fits;
    bool has_events;
    bool is_stepped; /* its differences are all between values that the reference held */
    double most_lag; /* the greatest that it must have had, in seconds */
    double last_lag; /* the least that it ended with; 0 if it ended too soon after a hitch to say */
} tsl_retiming;

tsl_retiming tsl_retime(const tsl_trace *trace, const tsl_trace *finest, tsl_retime_rules rules);

#endif
