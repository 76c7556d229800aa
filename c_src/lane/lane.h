/*
 * A lane runs one scene on one display through one loop:
 *
 *     display -> loop -> world -> reading
 *     frames     steps   state    what is shown, its drift, the time ledger
 *
 * It reads no clock. The host says how far to run, and how much work it can spare.
 */
#ifndef TSL_LANE_H
#define TSL_LANE_H

#include "lane/setup.h"
#include "lane/state.h"

/* `recording_ms` holds frame lengths for a recorded display. Returns NULL and sets `fault` if the
 * lane is refused. A watched lane keeps a history, which costs time in every frame. */
tsl_lane *tsl_lane_create(const tsl_settings *settings, const double *recording_ms, size_t frames,
                          bool is_watched, tsl_fault *fault);
void tsl_lane_destroy(tsl_lane *lane);

/* Back to time zero. Events and a screen's frames are kept, so the lane replays exactly. */
void tsl_lane_rewind(tsl_lane *lane);

/* Schedules a hitch, a hidden gap or a change of keys. Like typing after an undo, it forgets what
 * was scheduled for later: keys if it is a change of keys, and otherwise hitches and gaps. A time
 * in the past is moved to the present, and a replay then finds the event there too. */
tsl_fault tsl_lane_schedule(tsl_lane *lane, double seconds, tsl_event_kind kind, double value);

/* Runs the frames that end by `until`, for about `budget` body steps and at least one step.
 * Returns false if the budget ran out first; the next call carries on, even within a frame. */
bool tsl_lane_advance(tsl_lane *lane, double until, double budget);

/* Runs one whole frame. Returns false if there is none. */
bool tsl_lane_next_frame(tsl_lane *lane);

tsl_reading tsl_lane_read(const tsl_lane *lane);

#endif
