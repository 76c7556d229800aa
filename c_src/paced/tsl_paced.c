/* A frame goes through four stages: measure it, fit it to the grid, smooth it, divide it into
 * steps. Only the first two work in the clock's time; the rest is multiplied by the time scale. */
#include "tsl_paced.h"

#include <math.h>

#define MAX_TIMESTAMP_MS 1e15 /* Keeps a count of microseconds within 64 bits. */
#define STEP_TOLERANCE 1e-4   /* A step this nearly due is due: the rest is floating-point error. */

#define GRID_MEMORY 256  /* Frames that the grid is fitted to. */
#define NOISE_MEMORY 64  /* Frames that noise is averaged over. */
#define SETTLING 6       /* A second stray frame within this many means a new grid. */
#define NEW_RATE_RUN 32  /* Frames in a row that it takes to show a slower display. */
#define TIMER_ERROR_MS 1 /* Firefox starts frames up to this late, however fine its clock. */

#define LEAST_JUMP_MS 3.5 /* A little under one refresh at 240 Hz. */
#define JUMP_MEMORY 16
#define VARIED 0.2 /* The share of jumps unlike the one before, above which they are noise. */

#define MAX_TRUST 24     /* A frame earns 1 at most. */
#define NEEDED_TRUST 7   /* On a quiet clock, */
#define NOISE_DOUBT 60   /* plus this times noise / period: a mistake there would cost more. */
#define NEW_GRID_DOUBT 3 /* Little enough to survive a change of rate, but not one every frame. */

#define CATCH_UP 0.04    /* The share of its distance from the grid that a frame makes up, */
#define MAX_SLEW 0.1     /* as long as that changes the frame by no more than this share. */
#define MAX_LEAD_MS 10   /* Plus a tick of the clock. */
#define INPUT_DELAY_MS 2 /* More than the usual lead, so that an input's tick has not yet run. */

#define RECENT_MEMORY 32   /* Frames that the diagnosis looks back on. */
#define FIRST_DIAGNOSIS 48 /* Frames before there is one, unless they take over 1.5 s. */
#define SLOW_FPS 45
#define OFTEN 0.1 /* As a share of frames. */

static double lesser(double a, double b) {
    return a < b ? a : b;
}

static double greater(double a, double b) {
    return a > b ? a : b;
}

static double clamp(double value, double limit) {
    return greater(-limit, lesser(value, limit));
}

static double nearest_count(double ratio) {
    return greater(1, floor(ratio + 0.5));
}

static void average_in(double *mean, double value, double count, double memory) {
    *mean += (value - *mean) / lesser(count, memory);
}

/* The time since the last frame, negative if there is none to count. After a timestamp that goes
 * back, the next decides: a glitch if it is on the old timeline again, a new timeline if not. */
static double measure(tsl_paced *loop, double timestamp_ms) {
    if (!(fabs(timestamp_ms) <= MAX_TIMESTAMP_MS)) {
        return -1;
    }
    if (!loop->started) {
        loop->counted_ms = loop->previous_ms = timestamp_ms;
        loop->started = true;
        loop->resuming = false;
        return -1;
    }
    double from_ms = timestamp_ms >= loop->counted_ms ? loop->counted_ms : loop->previous_ms;
    loop->previous_ms = timestamp_ms;
    if (timestamp_ms >= from_ms) {
        loop->counted_ms = timestamp_ms;
    }
    return timestamp_ms - from_ms;
}

static int64_t microseconds(double ms) {
    return (int64_t)floor(ms * 1000 + 0.5);
}

/* Euclid's algorithm, carried on from frame to frame. */
static void learn_clock_tick(tsl_paced_grid *grid, double timestamp_ms, double raw_ms) {
    int64_t rest = microseconds(timestamp_ms) - microseconds(timestamp_ms - raw_ms);
    grid->repeats |= raw_ms == 0;
    while (rest > 0 && grid->tick_us != 1) {
        int64_t divisor = rest;
        rest = grid->tick_us % divisor;
        grid->tick_us = divisor;
    }
}

/* How far the clock rounds. A long tick with no repeats or noise may be only an even display. */
static double rounding_ms(const tsl_paced_grid *grid) {
    double tick_ms = (double)grid->tick_us / 1000;
    return grid->repeats ? tick_ms : lesser(tick_ms, TIMER_ERROR_MS + 16 * grid->noise_ms);
}

static void lay_grid(tsl_paced_grid *grid, double period_ms) {
    grid->period_ms = period_ms;
    grid->offset_ms = grid->calm = grid->run = grid->run_missed = 0;
    grid->fitted = 2;
    grid->trust = greater(0, grid->trust - NEW_GRID_DOUBT);
}

/* A least-squares line through the frames, one frame at a time: an alpha-beta filter whose gains
 * fall until GRID_MEMORY. `span` is the number of refreshes that the frame took. */
static void refine_grid(tsl_paced_grid *grid, double error_ms, double span) {
    double n = grid->fitted = lesser(grid->fitted + 1, GRID_MEMORY);
    double share_ms = error_ms / (n * (n + 1));
    grid->offset_ms = (4 * n - 2) * share_ms - error_ms;
    grid->period_ms += 6 * share_ms / span;
    grid->calm++;
}

/* A slow game's frames can last 2, 3, 2, 3 refreshes, which looks like noise about 2.5. But then
 * every jump in length is one refresh, whereas noise jumps by all sorts of amounts. */
static bool jumps_as_before(tsl_paced_grid *grid, double raw_ms) {
    double jump_ms = fabs(raw_ms - grid->last_raw_ms);
    grid->last_raw_ms = raw_ms;
    if (jump_ms < LEAST_JUMP_MS + 2 * rounding_ms(grid)) {
        return false;
    }
    bool differs = fabs(jump_ms - grid->last_jump_ms) > 0.4 + rounding_ms(grid);
    average_in(&grid->jump_variety, differs, ++grid->jumps, JUMP_MEMORY);
    grid->last_jump_ms = jump_ms;
    return !differs && grid->jump_variety < VARIED;
}

/* Noise about a fixed rate does not add up, so the grid predicts a timestamp better than the last
 * timestamp does. With variable refresh it is the other way round. Trust keeps the score. */
static void weigh_evidence(tsl_paced_grid *grid, double raw_ms, double error_ms, double span) {
    double period_ms = grid->period_ms;
    double handicap_ms = rounding_ms(grid) * (grid->repeats ? 1 : 0.5);
    double rival_ms = fabs(raw_ms - nearest_count(raw_ms / period_ms) * period_ms) +
                      greater(handicap_ms, 0.2 * TIMER_ERROR_MS);
    double evidence = (rival_ms - fabs(error_ms)) / (rival_ms + fabs(error_ms));
    if (jumps_as_before(grid, raw_ms) && span == 1 && grid->span == 1) {
        evidence = -2;
    } else if (span > 1) {
        /* Any long frame is near some refresh, so it must be twice as near as chance would be. */
        evidence = lesser(evidence, 1 - 8 * fabs(error_ms) / period_ms);
    }
    grid->trust = greater(0, lesser(grid->trust + evidence, MAX_TRUST));
}

static bool is_trusted(const tsl_paced_grid *grid) {
    double unexplained_ms = greater(0, grid->noise_ms - rounding_ms(grid) / 2);
    return grid->period_ms > 0 &&
           grid->trust >= NEEDED_TRUST + NOISE_DOUBT * unexplained_ms / grid->period_ms;
}

/* A run of frames that each miss alike is a slower display. So is any run on a grid so fine that
 * everything fits it, which a short first frame can lay. */
static void count_missed(tsl_paced_grid *grid, double raw_ms, double span) {
    if (span == 1 || (span != grid->span && grid->period_ms > 2 * TIMER_ERROR_MS)) {
        grid->missed += grid->run_missed;
        grid->run = grid->run_missed = 0;
    }
    grid->span = span;
    grid->run_missed += is_trusted(grid) ? span - 1 : 0;
    if (++grid->run == NEW_RATE_RUN) {
        lay_grid(grid, raw_ms);
    }
}

/* The greatest distance from the grid that noise would explain. */
static double usual_error_ms(const tsl_paced_grid *grid) {
    double usual_ms = greater(4 * grid->noise_ms, 1.1 * greater(rounding_ms(grid), TIMER_ERROR_MS));
    return usual_ms * (1 + 2 / grid->fitted); /* A young grid is itself uncertain. */
}

/* The greatest distance that is smoothed away. */
static double error_limit_ms(const tsl_paced_grid *grid) {
    bool suspect = grid->trust >= NEEDED_TRUST && grid->jump_variety < VARIED;
    double most_ms = lesser(suspect ? LEAST_JUMP_MS : MAX_LEAD_MS, grid->period_ms / 2);
    return greater(1.5 * rounding_ms(grid), lesser(usual_error_ms(grid), most_ms));
}

/* Returns the number of refreshes that the frame took, or 0 if the grid cannot say. */
static double fit_to_grid(tsl_paced_grid *grid, double raw_ms) {
    double period_ms = grid->period_ms;
    grid->frames++;
    if (period_ms < 1e-6) {
        lay_grid(grid, raw_ms);
        return 0;
    }
    double limit_ms = error_limit_ms(grid);
    double since_ms = raw_ms - grid->offset_ms;
    double span = since_ms - period_ms <= limit_ms ? 1 : nearest_count(since_ms / period_ms);
    double error_ms = since_ms - span * period_ms;
    bool settling = grid->calm < SETTLING;
    bool doubtful = span > 1 && (settling || grid->trust < 1) && fabs(error_ms) > period_ms / 32;

    weigh_evidence(grid, raw_ms, error_ms, span);
    double noise_ms = lesser(fabs(error_ms), 2 * usual_error_ms(grid));
    average_in(&grid->noise_ms, noise_ms, grid->frames, NOISE_MEMORY);
    if (fabs(error_ms) <= limit_ms && !doubtful) {
        refine_grid(grid, error_ms, span);
        count_missed(grid, raw_ms, span);
    } else if (settling) {
        lay_grid(grid, raw_ms);
    } else {
        grid->offset_ms = -error_ms;
        grid->calm = 0;
    }
    return grid->calm > 1 && is_trusted(grid) ? span : 0;
}

/* Within 2% of a whole number of steps a frame (or frames a step), advances by exactly that until
 * the difference outgrows the noise. So alpha drifts one way and never dithers across a step. */
static double hold_rhythm(const tsl_paced *loop, double advance_ms, double span) {
    double period_ms = loop->grid.period_ms * loop->time_scale;
    double step_ms = loop->step_ms;
    double even_ms = period_ms > step_ms ? step_ms * nearest_count(period_ms / step_ms)
                                         : step_ms / nearest_count(step_ms / period_ms);
    if (fabs(even_ms - period_ms) >= 0.02 * period_ms) {
        return advance_ms;
    }
    double slack_ms = 0.6 * loop->grid.noise_ms * loop->time_scale;
    return advance_ms + clamp(span * even_ms - advance_ms, CATCH_UP * slack_ms);
}

/* Advances by the frame's best known length, plus a little of what is owed. */
static double smooth(tsl_paced *loop, double raw_ms, double length_ms, double span) {
    double scale = loop->time_scale;
    double gained_ms = loop->ledger.gained_ms;
    double aim_ms = span > 0 ? loop->grid.offset_ms : 0;
    double owed_ms = (aim_ms + raw_ms - length_ms) * scale - gained_ms;
    double advance_ms = length_ms * scale + clamp(CATCH_UP * owed_ms, MAX_SLEW * length_ms * scale);
    if (span > 0) {
        advance_ms = hold_rhythm(loop, advance_ms, span);
    }
    /* One huge frame and then a repeat look like a huge tick, but no clock's is over a second. */
    double tick_ms = lesser(rounding_ms(&loop->grid), 1000);
    double bound_ms = greater((MAX_LEAD_MS + tick_ms) * scale, fabs(gained_ms));
    loop->ledger.gained_ms = clamp(gained_ms + advance_ms - raw_ms * scale, bound_ms);
    return greater(0, raw_ms * scale + (loop->ledger.gained_ms - gained_ms));
}

static void divide_into_steps(tsl_paced *loop, double advance_ms, tsl_paced_plan *plan) {
    tsl_paced_ledger *ledger = &loop->ledger;
    double cap_ms = loop->config.max_frame_ms * loop->time_scale;
    double kept_ms = advance_ms > cap_ms + STEP_TOLERANCE * loop->step_ms ? cap_ms : advance_ms;
    double due = greater(0, floor((ledger->pending_ms + kept_ms) / loop->step_ms + STEP_TOLERANCE));
    double steps = lesser(due, lesser(loop->config.max_steps, INT32_MAX));
    plan->steps = (int32_t)steps;
    plan->advance_ms = kept_ms - (due - steps) * loop->step_ms;
    plan->dropped_ms = advance_ms - plan->advance_ms;
    loop->tick += plan->steps;
    ledger->simulated_ms = (double)loop->tick * loop->step_ms;
    ledger->dropped_ms += plan->dropped_ms;
    ledger->pending_ms = clamp(ledger->pending_ms + kept_ms - due * loop->step_ms, loop->step_ms);
}

/* Draws in the frame nearest to each due time, which keeps noise away from the decision. */
static bool should_render(tsl_paced *loop, double length_ms) {
    double interval_ms = 1000 / loop->config.render_hz;
    loop->render_due_in_ms -= length_ms;
    if (loop->render_due_in_ms > length_ms / 2) {
        return false;
    }
    loop->render_due_in_ms = greater(loop->render_due_in_ms, -interval_ms / 2) + interval_ms;
    return true;
}

/* A freak frame counts for less than its length, or it would colour the diagnosis for minutes. */
static void remember(tsl_paced *loop, double length_ms, double dropped_ms, double span) {
    tsl_paced_recent *recent = &loop->recent;
    double frames = loop->grid.frames;
    double counted_ms = lesser(length_ms, 1000 + 8 * recent->frame_ms);
    double lost = dropped_ms > 0 ? lesser(1, dropped_ms / loop->time_scale / length_ms) : 0;
    bool erratic = frames > 1 && fabs(length_ms - recent->frame_ms) > recent->frame_ms / 4;
    average_in(&recent->erratic, erratic, frames, RECENT_MEMORY);
    average_in(&recent->frame_ms, counted_ms, frames, RECENT_MEMORY);
    average_in(&recent->dropped_ms, lost * counted_ms, frames, RECENT_MEMORY);
    average_in(&recent->missing, span > 1, frames, RECENT_MEMORY);
}

/* Plans a running frame, and returns its length without the noise. */
static double advance(tsl_paced *loop, double raw_ms, tsl_paced_plan *plan) {
    learn_clock_tick(&loop->grid, loop->counted_ms, raw_ms);
    double span = fit_to_grid(&loop->grid, raw_ms);
    double length_ms = span > 0 ? span * loop->grid.period_ms : raw_ms;
    plan->raw_ms = raw_ms;
    divide_into_steps(loop, smooth(loop, raw_ms, length_ms, span), plan);
    remember(loop, length_ms, plan->dropped_ms, span);
    return length_ms;
}

tsl_paced_plan tsl_paced_frame(tsl_paced *loop, double timestamp_ms) {
    tsl_paced_plan plan = {.tick = loop->tick};
    double raw_ms = measure(loop, timestamp_ms);
    double length_ms = 0;
    if (raw_ms >= 0) {
        if (loop->paused || loop->resuming) {
            length_ms = plan.hidden_ms = raw_ms;
        } else {
            length_ms = advance(loop, raw_ms, &plan);
        }
        loop->resuming = false;
        loop->ledger.wall_ms += raw_ms * loop->time_scale;
        loop->ledger.hidden_ms += plan.hidden_ms * loop->time_scale;
    }
    plan.alpha = greater(0, loop->ledger.pending_ms / loop->step_ms);
    plan.render = should_render(loop, length_ms);
    return plan;
}

int64_t tsl_paced_tick_at(const tsl_paced *loop, double timestamp_ms) {
    if (!loop->started || loop->paused || loop->resuming || !isfinite(timestamp_ms)) {
        return loop->tick;
    }
    double after_ms = lesser(timestamp_ms - loop->counted_ms, loop->config.max_frame_ms);
    double ahead_ms = loop->ledger.pending_ms - loop->ledger.gained_ms +
                      (after_ms + INPUT_DELAY_MS) * loop->time_scale;
    double ahead = floor(ahead_ms / loop->step_ms + STEP_TOLERANCE);
    return loop->tick +
           (int32_t)greater(0, lesser(ahead, lesser(loop->config.max_steps, INT32_MAX)));
}

void tsl_paced_report_work(tsl_paced *loop, double work_ms) {
    if (work_ms >= 0 && work_ms <= MAX_TIMESTAMP_MS) {
        average_in(&loop->recent.work_ms, work_ms, loop->grid.frames + 1, RECENT_MEMORY);
        loop->recent.knows_work = true;
    }
}

/* Work over half a frame is enough to halve a frame rate. Without it, evenness is the only clue. */
static tsl_paced_state judge(const tsl_paced_recent *recent, const tsl_paced_diagnosis *found) {
    bool erratic = recent->erratic > OFTEN;
    bool dropping = found->speed < 0.99;
    bool slow = found->fps < SLOW_FPS || dropping;
    bool busy = recent->knows_work ? recent->work_ms > recent->frame_ms / 2 : erratic || dropping;
    if (recent->missing > OFTEN || (slow && busy)) {
        return TSL_PACED_OVERLOADED;
    }
    if (slow) {
        return TSL_PACED_THROTTLED;
    }
    return found->refresh_hz > 0 ? TSL_PACED_STEADY : TSL_PACED_VARIABLE;
}

tsl_paced_diagnosis tsl_paced_diagnose(const tsl_paced *loop) {
    const tsl_paced_grid *grid = &loop->grid;
    const tsl_paced_recent *recent = &loop->recent;
    tsl_paced_diagnosis found = {.speed = 1, .missed_frames = grid->missed + grid->run_missed};
    if (recent->frame_ms > 0) {
        found.fps = 1000 / recent->frame_ms;
        found.speed = greater(0, 1 - recent->dropped_ms / recent->frame_ms);
    }
    if (grid->frames >= FIRST_DIAGNOSIS || grid->frames * recent->frame_ms > 1500) {
        found.refresh_hz = is_trusted(grid) ? 1000 / grid->period_ms : 0;
        found.clock_tick_ms = grid->tick_us > 1 ? (double)grid->tick_us / 1000 : 0;
        found.state = judge(recent, &found);
    }
    return found;
}

tsl_paced_ledger tsl_paced_read_ledger(const tsl_paced *loop) {
    return loop->ledger;
}

void tsl_paced_pause(tsl_paced *loop) {
    loop->paused = true;
}

void tsl_paced_resume(tsl_paced *loop) {
    loop->resuming |= loop->paused;
    loop->paused = false;
}

tsl_paced_error tsl_paced_set_time_scale(tsl_paced *loop, double scale) {
    if (!(scale >= 0 && scale <= 1e6)) {
        return TSL_PACED_BAD_TIME_SCALE;
    }
    loop->time_scale = scale;
    return TSL_PACED_OK;
}

tsl_paced_config tsl_paced_defaults(void) {
    return (tsl_paced_config){
        .step_hz = 60, .max_frame_ms = 250, .max_steps = INFINITY, .render_hz = INFINITY};
}

static tsl_paced_error check(tsl_paced_config config) {
    if (!(config.step_hz >= 1e-3 && config.step_hz <= 1e6)) {
        return TSL_PACED_BAD_STEP_HZ;
    }
    if (!(config.max_frame_ms > 0)) {
        return TSL_PACED_BAD_MAX_FRAME_MS;
    }
    if (!(config.max_steps >= 1 && config.max_steps == floor(config.max_steps))) {
        return TSL_PACED_BAD_MAX_STEPS;
    }
    return config.render_hz > 0 ? TSL_PACED_OK : TSL_PACED_BAD_RENDER_HZ;
}

tsl_paced_error tsl_paced_init(tsl_paced *loop, tsl_paced_config config) {
    tsl_paced_error error = check(config);
    *loop = (tsl_paced){.config = error ? tsl_paced_defaults() : config, .time_scale = 1};
    loop->step_ms = 1000 / loop->config.step_hz;
    return error;
}

const char *tsl_paced_error_message(tsl_paced_error error) {
#define MESSAGE(code, message) message,
    static const char *const messages[] = {TSL_PACED_ERRORS(MESSAGE)};
    return messages[error];
}
