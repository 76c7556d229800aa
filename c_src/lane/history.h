/*
 * What a watched lane (one that is drawn or sampled) remembers. The memory is fixed, however long
 * it runs: the latest 256 readings, the latest long frame, the highs and lows of every field over
 * the run, and how smooth the motion was.
 */
#ifndef TSL_HISTORY_H
#define TSL_HISTORY_H

#include "tables/reading.h"

#include <stddef.h>

enum { TSL_RECENT_FRAMES = 256, TSL_SLICES = 120, TSL_SERIES_POINTS = 2 * TSL_SLICES + 1 };

typedef struct {
    double seconds, value;
} tsl_point;

/* The run is cut into 120 slices of time, and each keeps the lowest and highest point of every
 * field. A chart drawn from these still shows a spike that lasted one frame. */
typedef struct {
    tsl_point low[TSL_READING_LENGTH], high[TSL_READING_LENGTH];
} tsl_slice;

/* What the loop did with a long frame. All zero until there has been one. */
typedef struct {
    double raw_ms, used_ms, dropped_ms, hidden_ms, steps;
} tsl_long_frame;

typedef struct {
    double run_seconds, refresh_ms;
    tsl_long_frame long_frame;
    size_t frames, slices;
    double latest_slice;
    double moving_frames, repeated_frames;
    tsl_reading recent[TSL_RECENT_FRAMES]; /* a ring: frame n is at n % TSL_RECENT_FRAMES */
    tsl_slice slice[TSL_SLICES];
} tsl_history;

void tsl_history_restart(tsl_history *history, double run_seconds, double refresh_ms);

/* Fills in the reading's smoothness fields, and remembers it. */
void tsl_history_add(tsl_history *history, tsl_reading *reading);

/* The reading `age` frames ago, or NULL if it is not remembered. */
const tsl_reading *tsl_history_recent(const tsl_history *history, size_t age);

/* Writes one field's thinned points in order of time, and returns how many. */
size_t tsl_history_series(const tsl_history *history, size_t field,
                          tsl_point points[TSL_SERIES_POINTS]);

#endif
