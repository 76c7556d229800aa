#include "lane/lane.h"

#include "lane/measure.h"

#include <math.h>
#include <stdlib.h>

static const double LARGEST_EVENT = TSL_LONGEST_FRAME_MS;

/* A budget of work is counted in steps of one body of the crowd. Running a frame costs about 200 of
 * those, and stepping body 0, which is done alone, about 20. */
static const double FRAME_COST = 200, LEAD_COST = 20;

/* If body 0 is about to overflow, coast() has to undo all of its frames. This bounds that waste. */
static const double MOST_COASTED_FRAMES = 4096;

/* A key that changes within this many seconds after a step starts is taken to have changed at that
 * start: the difference is only rounding. */
static const double KEY_SLACK = 1e-9;

/* A change of keys is stored as two doubles: {seconds, keys}. */
enum { KEY_EVENT_LENGTH = 2 };

static tsl_fault check_recording(const tsl_settings *settings, const double *recording_ms,
                                 size_t frames) {
    if (settings->display == TSL_RECORDED && frames == 0) {
        return tsl_fault_of(TSL_NO_RECORDING, 0, 0);
    }
    for (size_t i = 0; i < frames; i++) {
        if (!(recording_ms[i] >= 0 && recording_ms[i] <= TSL_LONGEST_FRAME_MS)) {
            return tsl_fault_of(TSL_BAD_FRAME, recording_ms[i], TSL_LONGEST_FRAME_MS);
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
    /* Frames first: `seconds` may be their sum, and a bad frame is then the real cause. */
    *fault = check_recording(settings, recording_ms, frames);
    if (fault->code == TSL_NO_FAULT) {
        *fault = tsl_settings_check(settings, frames);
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
    lane->may_coast =
        !lane->history && tsl_display_is_even(&lane->display) && lane->loop.kind != TSL_LOOP_PACED;
    if (lane->history) {
        tsl_history_restart(lane->history, lane->settings.seconds, 1000 / lane->settings.fps);
        remember(lane);
    }
}

/* Appends an event of `length` doubles, of which the first is its time. Events with a later time
 * are removed first, except those in the first `used` doubles, which have already happened. */
static bool insert_event(tsl_list *events, size_t used, const double *event, size_t length) {
    while (events->count > used && events->items[events->count - length] > event[0]) {
        events->count -= length;
    }
    return tsl_list_append(events, event, length);
}

/* The moment of true time at which the next step starts. */
static double next_step_start(const tsl_lane *lane) {
    const tsl_loop *loop = &lane->loop;
    double clock_is_ahead = lane->display.hidden_total + lane->display.clock_jump_total;
    double gained = loop->kind == TSL_LOOP_PER_FRAME ? loop->gained : loop->refused;
    return lane->world.stage.simulated.total + loop->hidden + loop->dropped - gained -
           clock_is_ahead;
}

/* A change of keys cannot reach a step that has been taken. Its time is moved to just after the
 * latest step began, so that a replay gives it to the same step as the live run did. */
static bool schedule_keys(tsl_lane *lane, double seconds, double keys) {
    if (lane->steps > 0) {
        double latest_step_start = next_step_start(lane) - lane->world.stage.simulated.term;
        seconds = tsl_max(seconds, latest_step_start + 2 * KEY_SLACK);
    }
    return insert_event(&lane->keys, lane->next_keys, (double[]){seconds, keys}, KEY_EVENT_LENGTH);
}

static bool schedule_interruption(tsl_display *display, double seconds, double kind, double ms) {
    return insert_event(&display->interruptions, display->next_interruption,
                        (double[]){tsl_max(seconds, display->seconds), kind, ms},
                        TSL_INTERRUPTION_LENGTH);
}

tsl_fault tsl_lane_schedule(tsl_lane *lane, double seconds, tsl_event_kind kind, double value) {
    bool is_time_fine = seconds >= 0 && seconds <= LARGEST_EVENT;
    if (!is_time_fine || !(value >= 0 && value <= LARGEST_EVENT)) {
        return tsl_fault_of(TSL_BAD_EVENT, is_time_fine ? value : seconds, LARGEST_EVENT);
    }
    bool is_stored = kind == TSL_EVENT_KEYS
                         ? schedule_keys(lane, seconds, value)
                         : schedule_interruption(&lane->display, seconds, kind, value);
    return is_stored ? TSL_FINE : tsl_fault_of(TSL_NO_MEMORY, 0, 0);
}

static bool has_keys_to_come(const tsl_lane *lane) {
    return lane->next_keys < lane->keys.count;
}

/* Keys reach the first step that starts after they changed. Under a fixed step, that is the same
 * step at every frame rate. */
static void press_keys(tsl_lane *lane) {
    double now = tsl_max(next_step_start(lane), 0) + KEY_SLACK;
    while (has_keys_to_come(lane) && lane->keys.items[lane->next_keys] <= now) {
        tsl_world_press(&lane->world, (unsigned)lane->keys.items[lane->next_keys + 1]);
        lane->next_keys += KEY_EVENT_LENGTH;
    }
}

TSL_INLINE bool begin_frame(tsl_lane *lane, double until) {
    double work_ms = lane->settings.render_cost_ms + lane->plan.steps * lane->settings.step_cost_ms;
    if (lane->status != TSL_RUNNING ||
        !tsl_display_take(&lane->display, work_ms / 1000, until, &lane->frame)) {
        return false;
    }
    tsl_loop_plan(&lane->loop, &lane->frame, &lane->plan);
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
    if (has_keys_to_come(lane)) {
        press_keys(lane);
        steps = 1;
    }
    tsl_world_step(&lane->world, (int)steps, lane->plan.dt);
    lane->steps += steps;
    lane->steps_left -= steps;
    return steps * cost;
}

TSL_INLINE void end_frame(tsl_lane *lane) {
    lane->is_in_frame = false;
    if (tsl_world_is_huge(&lane->world) && !tsl_measure_is_finite(lane)) {
        lane->world.stage.lead = lane->last_finite;
        lane->status = TSL_DIVERGED;
        lane->may_coast = false;
    } else if (lane->display.has_ended) {
        lane->status = TSL_OK;
    }
    if (lane->history) {
        remember(lane);
    }
}

/*
 * The fast path for a lane that nobody watches, on a display whose frames are all alike. The loop
 * plans many frames, and the world then takes all of their steps in one call. The state is the
 * same, to the bit, as if they had run one by one. No reading is made, but at least one ordinary
 * frame always follows. Returns the budget that was spent.
 */
static double coast(tsl_lane *lane, double until, double budget) {
    const tsl_settings *settings = &lane->settings;
    double steps_a_frame =
        tsl_loop_has_fixed_step(lane->loop.kind) ? settings->step_hz / settings->fps : 1;
    double cost = steps_a_frame * (settings->bodies + LEAD_COST) + LEAD_COST;
    double frames = tsl_min(tsl_display_calm_frames(&lane->display, until),
                            tsl_min(floor(budget / cost), MOST_COASTED_FRAMES));
    if (frames < 1) {
        return 0;
    }
    tsl_loop loop = lane->loop;
    tsl_frame frame = {.measured = 1 / settings->fps};
    tsl_plan plan = {0};
    double steps = 0;
    for (int left = (int)frames; left > 0; left--) {
        tsl_loop_plan(&loop, &frame, &plan);
        steps += plan.steps;
    }
    if (steps > 0 && !tsl_world_try_steps(&lane->world, (int)steps, plan.dt)) {
        lane->may_coast = false;
        return 0;
    }
    tsl_display_skip(&lane->display, frames);
    lane->loop = loop;
    lane->steps += steps;
    return frames * cost;
}

static bool run(tsl_lane *lane, double until, double budget, double frames) {
    bool has_caught_up = false;
    do {
        if (lane->may_coast && frames > 1 && !lane->is_in_frame && !has_keys_to_come(lane)) {
            budget -= coast(lane, until, budget);
        }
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
    return run(lane, tsl_max(0, until), tsl_max(0, budget), INFINITY);
}

bool tsl_lane_next_frame(tsl_lane *lane) {
    return !run(lane, lane->settings.seconds, INFINITY, 1);
}

tsl_reading tsl_lane_read(const tsl_lane *lane) {
    return lane->history ? *tsl_history_recent(lane->history, 0) : tsl_measure(lane);
}
