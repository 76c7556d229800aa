#include "lane.h"

#include "measure.h"

#include <math.h>
#include <stdlib.h>

static const double LONGEST_FRAME_MS = 3600000;
static const double LARGEST_EVENT = 3600000;

/* What a frame and a step of body 0 cost, in steps of a body in the crowd. */
static const double FRAME_COST = 200, LEAD_COST = 20;

/* A state smaller than this cannot overflow anything that is worked out from it. */
static const double SURELY_FINITE = 1e50;

static tsl_fault check_recording(const tsl_settings *settings, const double *recording_ms,
                                 size_t frames) {
    if (settings->display == TSL_RECORDED && frames == 0) {
        return tsl_fault_of(TSL_NO_RECORDING, 0, 0);
    }
    for (size_t i = 0; i < frames; i++) {
        if (!(recording_ms[i] >= 0 && recording_ms[i] <= LONGEST_FRAME_MS)) {
            return tsl_fault_of(TSL_BAD_FRAME, recording_ms[i], LONGEST_FRAME_MS);
        }
    }
    return TSL_FINE;
}

static bool allocate(tsl_lane *lane, const double *recording_ms, size_t frames, bool is_watched) {
    lane->display.settings = &lane->settings;
    lane->history = is_watched ? malloc(sizeof *lane->history) : NULL;
    return (lane->history || !is_watched) && tsl_world_init(&lane->world, &lane->settings) &&
           tsl_list_append(&lane->display.recording_ms, recording_ms, frames);
}

tsl_lane *tsl_lane_create(const tsl_settings *settings, const double *recording_ms, size_t frames,
                          bool is_watched, tsl_fault *fault) {
    *fault = tsl_settings_check(settings, frames);
    if (fault->code == TSL_NO_FAULT) {
        *fault = check_recording(settings, recording_ms, frames);
    }
    if (fault->code != TSL_NO_FAULT) {
        return NULL;
    }
    tsl_lane *lane = aligned_alloc(_Alignof(tsl_lane), sizeof *lane);
    if (lane) {
        *lane = (tsl_lane){.settings = *settings};
    }
    if (!lane || !allocate(lane, recording_ms, frames, is_watched)) {
        tsl_lane_destroy(lane);
        *fault = tsl_fault_of(TSL_NO_MEMORY, 0, 0);
        return NULL;
    }
    tsl_lane_rewind(lane);
    return lane;
}

void tsl_lane_destroy(tsl_lane *lane) {
    if (lane) {
        tsl_display_free(&lane->display);
        tsl_world_free(&lane->world);
        tsl_list_free(&lane->keys);
        free(lane->history);
        free(lane);
    }
}

static void remember(tsl_lane *lane) {
    tsl_reading reading = tsl_measure(lane);
    tsl_history_add(lane->history, &reading);
}

void tsl_lane_rewind(tsl_lane *lane) {
    tsl_display_restart(&lane->display);
    tsl_world_restart(&lane->world);
    lane->plan = tsl_loop_start(&lane->loop, &lane->settings, lane->display.stamp_ms);
    lane->status = TSL_RUNNING;
    lane->frame = (tsl_frame){0};
    lane->steps = lane->steps_left = 0;
    lane->next_keys = 0;
    lane->is_in_frame = false;
    if (lane->history) {
        tsl_history_restart(lane->history, lane->settings.seconds);
        remember(lane);
    }
}

/* An event's time comes first. Those before `used` have happened and stay. */
static bool insert_event(tsl_list *events, size_t used, const double *event, size_t length) {
    while (events->count > used && events->items[events->count - length] > event[0]) {
        events->count -= length;
    }
    return tsl_list_append(events, event, length);
}

tsl_fault tsl_lane_schedule(tsl_lane *lane, double seconds, tsl_event_kind kind, double value) {
    bool is_time_fine = seconds >= 0 && seconds <= LARGEST_EVENT;
    if (!is_time_fine || !(value >= 0 && value <= LARGEST_EVENT)) {
        return tsl_fault_of(TSL_BAD_EVENT, is_time_fine ? value : seconds, LARGEST_EVENT);
    }
    tsl_display *display = &lane->display;
    bool is_stored = kind == TSL_EVENT_KEYS
                         ? insert_event(&lane->keys, lane->next_keys, (double[]){seconds, value}, 2)
                         : insert_event(&display->interruptions, display->next_interruption,
                                        (double[]){seconds, kind, value}, 3);
    return is_stored ? TSL_FINE : tsl_fault_of(TSL_NO_MEMORY, 0, 0);
}

/* Keys reach the first step that starts after they changed. Under a fixed step, that is the same
 * step at every frame rate. */
static void press_keys(tsl_lane *lane) {
    const tsl_loop *loop = &lane->loop;
    double game_is_ahead = lane->display.hidden_total - loop->hidden - loop->dropped +
                           (loop->kind == TSL_LOOP_PER_FRAME ? loop->gained : 0);
    double step_start = lane->world.simulated.total - game_is_ahead + 1e-9;
    for (; lane->next_keys < lane->keys.count; lane->next_keys += 2) {
        const double *event = &lane->keys.items[lane->next_keys];
        if (event[0] > step_start) {
            return;
        }
        tsl_world_press(&lane->world, (unsigned)event[1]);
    }
}

TSL_INLINE bool begin_frame(tsl_lane *lane, double until) {
    double work_ms = lane->settings.render_cost_ms + lane->plan.steps * lane->settings.step_cost_ms;
    if (lane->status != TSL_RUNNING ||
        !tsl_display_take(&lane->display, work_ms / 1000, until, &lane->frame)) {
        return false;
    }
    lane->plan = tsl_loop_plan(&lane->loop, lane->frame);
    lane->steps_left = lane->plan.steps;
    lane->last_finite = lane->world.stage.lead;
    lane->is_in_frame = true;
    return true;
}

/* Takes as many of the frame's steps as the budget allows, and returns what they cost. */
TSL_INLINE double take_steps(tsl_lane *lane, double budget) {
    double cost = lane->settings.bodies + LEAD_COST;
    double steps = tsl_min(lane->steps_left, 1 << 30);
    if (steps * cost > budget) {
        steps = tsl_min(steps, floor(budget / cost) + 1);
    }
    if (lane->next_keys < lane->keys.count) {
        press_keys(lane);
        steps = 1;
    }
    tsl_world_step(&lane->world, (int)steps, lane->plan.dt);
    lane->steps += steps;
    lane->steps_left -= steps;
    return steps * cost;
}

TSL_INLINE void end_frame(tsl_lane *lane) {
    tsl_motion *lead = &lane->world.stage.lead;
    double size = fabs(lead->position[0]) + fabs(lead->velocity[0]);
    if (lane->world.scene->dimensions == 2) {
        size += fabs(lead->position[1]) + fabs(lead->velocity[1]);
    }
    lane->is_in_frame = false;
    if (!(size < SURELY_FINITE) && !tsl_measure_is_finite(lane)) {
        *lead = lane->last_finite;
        lane->status = TSL_DIVERGED;
    } else if (lane->display.has_ended) {
        lane->status = TSL_OK;
    }
    if (lane->history) {
        remember(lane);
    }
}

static bool run(tsl_lane *lane, double until, double budget, double frames) {
    bool has_caught_up = false;
    do {
        if (!lane->is_in_frame && !begin_frame(lane, until)) {
            has_caught_up = true;
            break;
        }
        if (lane->steps_left > 0) {
            budget -= take_steps(lane, budget);
        }
        if (lane->steps_left == 0) {
            end_frame(lane);
            budget -= FRAME_COST;
            frames--;
        }
    } while (budget > 0 && frames > 0);
    tsl_world_settle(&lane->world);
    return has_caught_up;
}

bool tsl_lane_advance(tsl_lane *lane, double until, double budget) {
    return run(lane, until, tsl_max(0, budget), INFINITY);
}

bool tsl_lane_next_frame(tsl_lane *lane) {
    return !run(lane, lane->settings.seconds, INFINITY, 1);
}

tsl_reading tsl_lane_read(const tsl_lane *lane) {
    return lane->history ? *tsl_history_recent(lane->history, 0) : tsl_measure(lane);
}
