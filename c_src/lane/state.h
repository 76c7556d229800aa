/* All that a lane holds. lane.c moves it on; measure.c and plot.c only read it. */
#ifndef TSL_STATE_H
#define TSL_STATE_H

#include "lane/history.h"
#include "lane/loop.h"
#include "lane/world.h"

typedef struct {
    tsl_settings settings;
    tsl_display display;
    tsl_loop loop;
    tsl_world world;
    tsl_history *history; /* NULL unless watched */
    tsl_list keys;        /* {seconds, keys} in order of time */
    size_t next_keys;

    tsl_status status;
    tsl_frame frame;
    tsl_plan plan;
    double steps, steps_left;
    bool is_in_frame, may_coast;
    tsl_motion last_finite;
} tsl_lane;

#endif
