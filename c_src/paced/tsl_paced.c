/* A frame goes through five stages, in the order of this file:
 *
 *   1. Measure it: the time since the last timestamp.
 *   2. Fit it to the grid: the evenly spaced refreshes that best explain the timestamps so far.
 *   3. Decide whether to believe the grid. A frame's distance from it, the "error", may be the
 *      clock's noise, which is to be removed, or a real change in length, which is to be shown.
 *   4. Smooth it, and keep the number of steps a frame even.
 *   5. Divide it into steps.
 *
 * Stages 1 to 3 work in the clock's time; the rest is multiplied by the time scale. Each tuning
 * constant stands above the function that uses it, with the display that needs it. */
#include "tsl_paced.h"

#include <math.h>

#define MAX_TIMESTAMP_MS 1e15 /* 30,000 years. Anything larger is a fault in the caller. */
#define STEP_TOLERANCE 1e-4   /* A step this nearly due is due: the rest is floating-point error. */
#define TIMER_ERROR_MS 1      /* Firefox starts frames up to this late, however fine its clock. */
#define MAX_LEAD_MS 10 /* The most that smoothing borrows. WebKitGTK's frames are this late. */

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

/* A plain mean of the first `memory` values, and a moving mean from then on. */
static void average_in(double *mean, double value, double count, double memory) {
    *mean += (value - *mean) / lesser(count, memory);
}

/* 1. Measure */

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

static double microseconds(double ms) {
    return floor(ms * 1000 + 0.5);
}

/* The clock's tick is the greatest common divisor of all frame lengths, by Euclid's algorithm. */
static void learn_clock_tick(tsl_paced_grid *grid, double timestamp_ms, double raw_ms) {
    double rest_us = microseconds(timestamp_ms) - microseconds(timestamp_ms - raw_ms);
    while (rest_us > 0 && rest_us <= INT32_MAX && grid->tick_us != 1) {
        int32_t divisor = (int32_t)rest_us;
        rest_us = grid->tick_us % divisor;
        grid->tick_us = divisor;
    }
}

#define SHORTEST_REFRESH_MS 4.1 /* A little under one refresh at 240 Hz. */

/* How far the clock rounds. Frames of 10, 20 and 20 ms may be a 10 ms clock, or a 60 fps game on a
 * 100 Hz display. Only a clock repeats a timestamp, so a long tick is believed once one has. */
static double rounding_ms(const tsl_paced_grid *grid) {
    double tick_ms = grid->tick_us / 1000.0;
    return grid->repeats || tick_ms < SHORTEST_REFRESH_MS ? tick_ms : TIMER_ERROR_MS;
}

/* Such as Firefox's 16.667 ms clock, when it resists fingerprinting. */
static bool is_coarse(const tsl_paced_grid *grid) {
    return rounding_ms(grid) > SHORTEST_REFRESH_MS;
}

/* How far off any timestamp may be, before the loop has seen any noise. */
static double least_error_ms(const tsl_paced_grid *grid) {
    return greater(rounding_ms(grid), TIMER_ERROR_MS);
}

/* 2. Fit the grid */

#define QUIET_NOISE_MS 0.6 /* A 1 ms clock that is up to 2 ms late has 0.55; WebKitGTK has 1.3. */
#define UNRULY_RANGE 12    /* Noise beyond that comes in bursts: WebKitGTK's are of 10 ms. */

/* How much further than usual a timestamp may be out, when noise is more than a timer explains. */
static double unruly_ms(const tsl_paced_grid *grid) {
    return is_coarse(grid) ? 0 : UNRULY_RANGE * greater(0, grid->noise_ms - QUIET_NOISE_MS);
}

#define GRID_MEMORY 256  /* Frames fitted. A 1 ms clock then judders by only 0.001 ms. */
#define NEW_GRID_DOUBT 3 /* Trust lost with a grid: a change of rate keeps enough to go on. */

/* Unruly frames that need one grid after another are variable refresh, and lose trust sooner. */
static void lay_grid(tsl_paced_grid *grid, double period_ms) {
    grid->period_ms = period_ms;
    grid->offset_ms = grid->calm = grid->run = grid->run_missed = 0;
    grid->fitted = 2;
    grid->trust = greater(0, grid->trust - NEW_GRID_DOUBT - unruly_ms(grid));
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

#define MOST_LATE_MS 12.5 /* WebKitGTK's 27 ms frame is one refresh, late, and not two, early, */
#define MOST_EARLY_MS 4   /* whereas its 30 ms frame is two. */

static double refreshes_in(double ms, double period_ms) {
    double late_ms = greater(period_ms / 2, lesser(MOST_LATE_MS, period_ms - MOST_EARLY_MS));
    return greater(1, ceil((ms - late_ms) / period_ms));
}

#define NOISE_RANGE 4  /* The largest error over the mean one: 2 for even noise, and 2 to spare. */
#define TICK_RANGE 1.1 /* An error of one whole tick is usual, and so is a little more. */

/* The greatest error that noise would explain. A young grid is itself uncertain. */
static double usual_error_ms(const tsl_paced_grid *grid) {
    double usual_ms = greater(NOISE_RANGE * grid->noise_ms, TICK_RANGE * least_error_ms(grid));
    return usual_ms * (1 + 2 / grid->fitted);
}

#define COARSE_RANGE 1.5 /* In ticks. Firefox's 16.667 ms clock can be a whole refresh out. */

/* The greatest error that is smoothed away. A frame beyond it is a "stray". */
static double error_limit_ms(const tsl_paced_grid *grid) {
    double most_ms = lesser(MAX_LEAD_MS, grid->period_ms / 2);
    return greater(COARSE_RANGE * rounding_ms(grid), lesser(usual_error_ms(grid), most_ms));
}

/* 3. Noise, or real? */

#define MAX_TRUST 24       /* A frame earns 1 at most, so variable refresh uses this up in 1 s. */
#define TIMER_HANDICAP 0.2 /* In ms. Firefox's timer rounds frames, as a coarser clock would. */
#define CHANCE_FIT 8       /* A random long frame is 1/4 refresh off; one 1/8 off earns nothing. */

/* Noise about a fixed rate does not add up, so the grid predicts a timestamp better than the last
 * timestamp does. With variable refresh it is the other way round. Trust keeps the score. */
static void weigh_evidence(tsl_paced_grid *grid, double raw_ms, double error_ms, double span) {
    double period_ms = grid->period_ms;
    double handicap_ms = rounding_ms(grid) * (grid->repeats ? 1 : 0.5);
    double rival_ms = fabs(raw_ms - nearest_count(raw_ms / period_ms) * period_ms) +
                      greater(handicap_ms, TIMER_HANDICAP);
    double evidence = (rival_ms - fabs(error_ms)) / (rival_ms + fabs(error_ms));
    if (span > 1) {
        evidence = lesser(evidence, 1 - CHANCE_FIT * fabs(error_ms) / period_ms);
    }
    grid->trust = greater(0, lesser(grid->trust + evidence, MAX_TRUST));
}

/* Rounding to a 1 ms clock, or Firefox's timer, makes a pattern too, with echoes of up to 1/12
 * ms^2. The tests below pass over this much for the timer, and as much again for each ms^2 of a
 * tick. */
#define ROUNDING_ECHO 0.04

static double rounding_echo(const tsl_paced_grid *grid) {
    return ROUNDING_ECHO * (1 + rounding_ms(grid) * rounding_ms(grid));
}

/* Each test has two thresholds, so that a display near one does not flicker between verdicts. */
#define WANDER_BEGINS 0.6 /* Variable refresh on a 1 ms clock scores about 0.75, */
#define WANDER_ENDS 0.45  /* and WebKitGTK 0.4. */

/* With variable refresh, each error is much like the one before: the frames wander off the grid. */
static bool wanders(const tsl_paced_grid *grid) {
    const tsl_paced_pattern *pattern = &grid->pattern;
    double share = pattern->wanders ? WANDER_ENDS : WANDER_BEGINS;
    return pattern->echoes[0] > share * pattern->power + rounding_echo(grid);
}

#define CYCLE_BEGINS 0.17 /* 83 fps on 240 Hz, up to 2 ms late, scores 0.3, */
#define CYCLE_ENDS 0.1    /* and noise 0.09. */

/* A 60 fps game on a 144 Hz display has frames of 2, 2, 3, 2, 3 refreshes: a "cadence". Its errors
 * come round in a cycle, so they echo strongly at some lags and not at others. WebKitGTK's slow
 * sway echoes at every lag, which counts against a cycle. */
static bool cycles(const tsl_paced_grid *grid) {
    const tsl_paced_pattern *pattern = &grid->pattern;
    double mean = 0;
    double mean_square = 0;
    for (int lag = 0; lag < TSL_PACED_LAGS; lag++) {
        mean += pattern->echoes[lag] * (1.0 / TSL_PACED_LAGS);
        mean_square += pattern->echoes[lag] * pattern->echoes[lag] * (1.0 / TSL_PACED_LAGS);
    }
    double share = pattern->has_cadence ? CYCLE_ENDS : CYCLE_BEGINS;
    double allowed = share * pattern->power + rounding_echo(grid) + greater(0, mean) / 2;
    return mean_square - mean * mean > allowed * allowed;
}

#define GAP_BEGINS 0.05 /* As a share of frames: 7 hitches in quick succession, */
#define GAP_ENDS 0.015  /* or 2. */

/* A game that is driven by an unsteady timer has a cadence with no cycle. But its frame lengths
 * still fall in groups a refresh apart, with a gap of two bins between them. Noise has one group.
 */
static bool has_gap(const tsl_paced_pattern *pattern) {
    const double *shares = pattern->length_shares;
    double least = pattern->has_cadence ? GAP_ENDS : GAP_BEGINS;
    double peak = 0;
    double gap = INFINITY; /* The emptiest gap so far that has a group before it. */
    for (int bin = 3; bin < TSL_PACED_BINS; bin++) {
        double between = shares[bin - 2] + shares[bin - 1];
        peak = greater(peak, shares[bin - 3]);
        gap = peak > between + least ? lesser(gap, between) : gap;
        if (shares[bin] > gap + least) {
            return true;
        }
    }
    return false;
}

#define ECHO_MEMORY 64    /* In frames. 60 fps on 144 Hz is recognised within a second. */
#define LENGTH_MEMORY 128 /* In frames. */
#define PATTERN_EVERY 8   /* Frames between tests, which saves time: patterns form slowly. */

static void look_for_patterns(tsl_paced_grid *grid, double error_ms, double excess_ms) {
    tsl_paced_pattern *pattern = &grid->pattern;
    average_in(&pattern->power, error_ms * error_ms, grid->frames, ECHO_MEMORY);
    if (pattern->power < 2 * rounding_echo(grid) || is_coarse(grid)) {
        /* Errors this small, as on most displays, can pass none of the tests. A coarse clock's
         * would pass them all. */
        pattern->wanders = pattern->has_cadence = false;
        return;
    }
    double newer_ms = error_ms;
    for (int lag = 0; lag < TSL_PACED_LAGS; lag++) {
        double past_ms = pattern->errors_ms[lag];
        pattern->echoes[lag] += (error_ms * past_ms - pattern->echoes[lag]) * (1.0 / ECHO_MEMORY);
        pattern->errors_ms[lag] = newer_ms;
        newer_ms = past_ms;
    }
    double middle = (TSL_PACED_BINS - 1) / 2.0;
    double bins = clamp(excess_ms / greater(1, rounding_ms(grid) / 2), middle);
    pattern->length_shares[(int)(middle + bins + 0.5)] += 1.0 / LENGTH_MEMORY;
    if (++pattern->unexamined < PATTERN_EVERY) {
        return;
    }
    pattern->unexamined = 0;
    pattern->wanders = wanders(grid);
    pattern->has_cadence = cycles(grid) || has_gap(pattern);
    for (int bin = 0; bin < TSL_PACED_BINS; bin++) {
        pattern->length_shares[bin] *= 1 - (double)PATTERN_EVERY / LENGTH_MEMORY;
    }
}

#define NEEDED_TRUST 7 /* On a quiet clock, such as Chromium's, this takes about ten frames. */
#define NOISE_DOUBT 60 /* More, times noise / period, where a mistake would judder more. */

#define CADENCE_NOISE_MS 0.95 /* A cadence at 240 Hz looks like at least this much noise, */
#define CADENCE_FRAMES 96     /* and a faint one takes up to this many frames to recognise. */

static bool is_trusted(const tsl_paced_grid *grid) {
    if (grid->frames < CADENCE_FRAMES && grid->noise_ms > CADENCE_NOISE_MS && !is_coarse(grid)) {
        return false;
    }
    double unexplained_ms = greater(0, grid->noise_ms - rounding_ms(grid) / 2);
    return grid->period_ms > 0 && !grid->pattern.has_cadence && !grid->pattern.wanders &&
           grid->trust >= NEEDED_TRUST + NOISE_DOUBT * unexplained_ms / grid->period_ms;
}

#define NEW_RATE_RUN 32 /* Frames in a row that it takes to show 60 Hz falling to 30. */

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

#define SETTLING 6   /* A second stray within this many frames means a new rate. */
#define EXACT_FIT 32 /* An error under 1/32 of a refresh is no accident. */
#define LONG_SPAN 2  /* Over this many refreshes is a hitch or a new rate, not a missed frame. */

/* Any long frame is near some refresh: one at 75 Hz passes for three at 240. So it must fit as well
 * as this clock's frames do, and exactly while the grid is in doubt. */
static bool fits_by_accident(const tsl_paced_grid *grid, double error_ms, double span) {
    if (span > 2 * LONG_SPAN && grid->fitted == 2) {
        return true; /* Firefox's first frame, of 0.3 ms, lays a grid that everything fits. */
    }
    bool in_doubt =
        grid->calm < SETTLING || grid->trust < 1 || lesser(span, grid->span) > LONG_SPAN;
    double close_ms = in_doubt ? grid->period_ms / EXACT_FIT
                               : NOISE_RANGE * grid->noise_ms + rounding_ms(grid) + TIMER_HANDICAP;
    return span > 1 && fabs(error_ms) > close_ms;
}

/* After a hitch, a browser's timer may carry on at the same rate from another moment. */
static bool is_shifted_by_hitch(const tsl_paced_grid *grid, double error_ms, double span) {
    return span > LONG_SPAN && grid->span == 1 && grid->calm >= SETTLING &&
           fabs(error_ms) > TICK_RANGE * least_error_ms(grid);
}

#define NOISE_MEMORY 64 /* In frames. */

/* An error that no clock could make is no noise at all. It comes of a wrong grid, such as one that
 * was laid on a missed frame. */
static void measure_noise(tsl_paced_grid *grid, double error_ms, double limit_ms) {
    if (error_ms <= greater(MOST_LATE_MS, limit_ms)) {
        double noise_ms = lesser(error_ms, usual_error_ms(grid));
        average_in(&grid->noise_ms, noise_ms, grid->frames, NOISE_MEMORY);
    }
}

#define SHORTEST_PERIOD_MS 1e-6

/* Returns the number of refreshes that the frame took, or 0 if the grid cannot say. */
static double fit_to_grid(tsl_paced_grid *grid, double raw_ms) {
    double period_ms = grid->period_ms;
    grid->frames++;
    if (period_ms < SHORTEST_PERIOD_MS) {
        lay_grid(grid, raw_ms);
        return 0;
    }
    double limit_ms = error_limit_ms(grid);
    double since_ms = raw_ms - grid->offset_ms;
    double span = since_ms - period_ms <= limit_ms ? 1 : refreshes_in(since_ms, period_ms);
    double error_ms = since_ms - span * period_ms;
    bool fits = fabs(error_ms) <= limit_ms && !fits_by_accident(grid, error_ms, span);

    weigh_evidence(grid, raw_ms, error_ms, span);
    measure_noise(grid, fabs(error_ms), limit_ms);
    look_for_patterns(grid, clamp(error_ms, limit_ms), raw_ms - span * period_ms);
    if (is_shifted_by_hitch(grid, error_ms, span)) {
        lay_grid(grid, period_ms);
    } else if (fits) {
        refine_grid(grid, error_ms, span);
        count_missed(grid, raw_ms, span);
    } else if (grid->calm < SETTLING) {
        lay_grid(grid, raw_ms);
    } else {
        grid->offset_ms = -error_ms;
        grid->calm = 0;
    }
    return grid->calm > 1 && is_trusted(grid) ? span : 0;
}

/* 4. Smooth */

#define CATCH_UP 0.04 /* The share of its distance from the grid that a frame makes up, */
#define MAX_SLEW 0.1  /* as long as that changes the frame by no more than this share. */

/* The frame's best known length, plus a little of what is owed. */
static double follow_grid(const tsl_paced *loop, double raw_ms, double length_ms, double span) {
    double scale = loop->time_scale;
    double aim_ms = span > 0 ? loop->grid.offset_ms : 0;
    double owed_ms = (aim_ms + raw_ms - length_ms) * scale - loop->ledger.gained_ms;
    return length_ms * scale + clamp(CATCH_UP * owed_ms, MAX_SLEW * length_ms * scale);
}

/* The refresh period nearest to the grid's that gives a "rhythm": a whole number of steps a frame,
 * or of frames a step. */
static double even_period_ms(const tsl_paced *loop, double raw_ms) {
    /* A grid of one frame says little: WebKitGTK lays one of 9 ms after a frame of 27. */
    const tsl_paced_grid *grid = &loop->grid;
    double period_ms = grid->fitted > 2 ? grid->period_ms : greater(raw_ms, loop->recent.frame_ms);
    double step_ms = loop->step_ms / loop->time_scale;
    return period_ms > step_ms ? step_ms * nearest_count(period_ms / step_ms)
                               : step_ms / nearest_count(step_ms / period_ms);
}

#define NEAR_RHYTHM 0.02 /* 59 to 61 Hz has the rhythm of 60. */
#define RHYTHM_SLACK 0.6 /* Times the noise: more than the grid itself sways on a 1 ms clock. */

/* Advances by exactly the rhythm until the difference outgrows the noise. So at 60 Hz alpha stands
 * still, and at 59.94 it moves one way. */
static double hold_rhythm(const tsl_paced *loop, double advance_ms, double even_advance_ms) {
    double slack_ms = RHYTHM_SLACK * loop->grid.noise_ms * loop->time_scale;
    return advance_ms + clamp(even_advance_ms - advance_ms, CATCH_UP * slack_ms);
}

#define TIMER_RANGE 16    /* Times the noise: 0.5 ms in Chromium, and 0 on an exact clock. */
#define BLIND_LOAN_MS 0.9 /* Plus a tick. Firefox's frames differ by up to 1.8 ms. */
#define FAST_DISPLAY 0.75 /* Frames under this share of a step: above 80 Hz, for 60 steps. */

/* How far apart the errors of two timestamps may be. Until a fast display has a grid, its missed
 * frames pass for noise, so the noise is no guide. */
static double error_range_ms(const tsl_paced *loop, double span) {
    const tsl_paced_grid *grid = &loop->grid;
    double least_ms = BLIND_LOAN_MS + least_error_ms(grid);
    if (span > 0) {
        least_ms = lesser(least_ms, TIMER_RANGE * grid->noise_ms);
    } else if (loop->recent.frame_ms * loop->time_scale < FAST_DISPLAY * loop->step_ms) {
        return least_ms;
    }
    return greater(least_ms, NOISE_RANGE * grid->noise_ms) + unruly_ms(grid);
}

static double lead_limit_ms(const tsl_paced_grid *grid) {
    /* One huge frame and then a repeat look like a huge tick, but no clock's is over a second. */
    return MAX_LEAD_MS + lesser(rounding_ms(grid), 1000);
}

#define GRID_LOAN_MS 0.5 /* Chromium's timer runs at 60.002 Hz, and takes 12 s to gain this. */
#define YOUNG_GRID 90    /* Frames that it takes to place Firefox's refreshes to within 0.1 ms. */
#define OVERDRAWN_MS 500 /* Patience lost by asking for too much, as variable refresh does. */

/* Whether shown time may be this far ahead of the timestamp (or behind it) to keep the rhythm.
 * Without a mature grid, as far as noise could put a timestamp. With one, only a little off the
 * grid, besides what a late first timestamp has already cost: that much is forgiven. */
static bool may_borrow(tsl_paced *loop, double lead_ms, double span) {
    const tsl_paced_grid *grid = &loop->grid;
    double off_ms = lead_ms - grid->offset_ms;
    bool young = grid->fitted < YOUNG_GRID;
    bool may = fabs(lead_ms) <= lesser(error_range_ms(loop, span), lead_limit_ms(grid));
    if (span > 0 && !young) {
        double slack_ms = lesser(TIMER_RANGE * grid->noise_ms, GRID_LOAN_MS) + unruly_ms(grid);
        may = off_ms <= greater(0, loop->forgiven_ms) + slack_ms &&
              off_ms >= lesser(0, loop->forgiven_ms) - slack_ms;
    }
    if (young || !may) {
        loop->forgiven_ms = may ? off_ms : 0;
    }
    if (fabs(lead_ms) > lead_limit_ms(grid)) {
        loop->patience_ms -= OVERDRAWN_MS;
    }
    return may;
}

#define PATIENCE_MS 2000    /* WebKitGTK can take this long to earn trust. */
#define LONGEST_WAIT_MS 100 /* One hitch uses no more of it than this. */
#define NO_TRUST 2          /* Variable refresh stays under this. */

/* A display is taken to have a rhythm from its first frame, until patience runs out. Frames on a
 * grid that is trusted, or soon will be, win patience back. Those in doubt use it at half rate. */
static bool expects_rhythm(tsl_paced *loop, double raw_ms, bool has_rhythm) {
    const tsl_paced_grid *grid = &loop->grid;
    bool hopeless = grid->trust < NO_TRUST || grid->pattern.wanders;
    bool promising = !hopeless && grid->trust >= NEEDED_TRUST && grid->frames < CADENCE_FRAMES;
    double change_ms = lesser(raw_ms, LONGEST_WAIT_MS) * (has_rhythm || promising ? 1
                                                          : hopeless              ? -1
                                                                                  : -0.5);
    loop->patience_ms = greater(0, lesser(loop->patience_ms + change_ms, PATIENCE_MS));
    return loop->patience_ms > 0 && !grid->pattern.has_cadence && !is_coarse(grid);
}

#define FIRST_FRAME_FIT 0.11 /* A first frame of 15 ms may be 60 Hz; one of 7 is not 120. */

/* A line through n frames, whose errors lie within a range, has a slope within 2 x range / n. */
static bool could_be_even(const tsl_paced *loop, double even_ms, double span) {
    const tsl_paced_grid *grid = &loop->grid;
    double apart_ms = fabs(grid->period_ms - even_ms);
    if (grid->frames == 1) {
        return apart_ms <= FIRST_FRAME_FIT * even_ms;
    }
    return grid->fitted == 2 || apart_ms <= 2 * error_range_ms(loop, span) / grid->fitted;
}

/* A loop starts on the very edge of a step, where 0.1 ms of noise decides between 0, 1 and 2 steps.
 * So a frame that would break the rhythm by no more than noise stops at the edge instead. A "beat"
 * is a step, or at 120 Hz half of one. */
static double keep_beat(tsl_paced *loop, double raw_ms, double advance_ms, double span,
                        double even_ms) {
    double scale = loop->time_scale;
    double beat_ms = lesser(even_ms * scale, loop->step_ms);
    double refresh_ms = loop->grid.fitted > 2 ? even_ms : beat_ms / scale;
    double refreshes = span > 0 ? span : refreshes_in(raw_ms, refresh_ms);
    double beats = refreshes * nearest_count(refresh_ms * scale / beat_ms);
    double margin_ms = STEP_TOLERANCE * loop->step_ms;
    double beats_due = floor((loop->ledger.pending_ms + margin_ms) / beat_ms) + beats;
    double least_ms = beats_due * beat_ms - loop->ledger.pending_ms;
    double kept_ms = greater(least_ms, lesser(advance_ms, least_ms + beat_ms - 2 * margin_ms));
    if (fabs(kept_ms - advance_ms) <= margin_ms / 2 || !could_be_even(loop, even_ms, span)) {
        return advance_ms;
    }
    double lead_ms = (loop->ledger.gained_ms + kept_ms) / scale - raw_ms;
    return may_borrow(loop, lead_ms, span) ? kept_ms : advance_ms;
}

#define INPUT_DELAY_MS 2 /* An input belongs to the tick that holds its timestamp plus this. */

/* For lockstep, shown time must never get as far ahead as that, or the tick could already have run.
 * A very coarse clock cannot say when an input came, and is exempt. */
static double stay_behind_inputs(const tsl_paced *loop, double raw_ms, double advance_ms) {
    if (!loop->config.lockstep_input || is_coarse(&loop->grid)) {
        return advance_ms;
    }
    double most_ms = (raw_ms + INPUT_DELAY_MS) * loop->time_scale - loop->ledger.gained_ms;
    return greater(0, lesser(advance_ms, most_ms));
}

/* Returns how far shown time advances, and books the difference from the timestamps as gained. */
static double smooth(tsl_paced *loop, double raw_ms, double length_ms, double span) {
    double scale = loop->time_scale;
    double advance_ms = follow_grid(loop, raw_ms, length_ms, span);
    if (scale > 0 && loop->grid.period_ms >= SHORTEST_PERIOD_MS) {
        double even_ms = even_period_ms(loop, raw_ms);
        bool has_rhythm = span > 0 && fabs(even_ms - loop->grid.period_ms) < NEAR_RHYTHM * even_ms;
        if (has_rhythm) {
            advance_ms = hold_rhythm(loop, advance_ms, span * even_ms * scale);
        }
        if (expects_rhythm(loop, raw_ms, has_rhythm)) {
            advance_ms = keep_beat(loop, raw_ms, advance_ms, span, even_ms);
        }
    }
    advance_ms = stay_behind_inputs(loop, raw_ms, advance_ms);
    double gained_ms = loop->ledger.gained_ms;
    double bound_ms = greater(lead_limit_ms(&loop->grid) * scale, fabs(gained_ms));
    loop->ledger.gained_ms = clamp(gained_ms + advance_ms - raw_ms * scale, bound_ms);
    return greater(0, raw_ms * scale + (loop->ledger.gained_ms - gained_ms));
}

/* 5. Divide into steps */

static void divide_into_steps(tsl_paced *loop, double advance_ms, tsl_paced_plan *plan) {
    tsl_paced_ledger *ledger = &loop->ledger;
    double cap_ms = loop->config.max_frame_ms * loop->time_scale;
    double kept_ms = advance_ms > cap_ms + STEP_TOLERANCE * loop->step_ms ? cap_ms : advance_ms;
    double due = greater(0, floor((ledger->pending_ms + kept_ms) / loop->step_ms + STEP_TOLERANCE));
    double steps = lesser(due, lesser(loop->config.max_steps, INT32_MAX));
    double shown_ms = kept_ms - (due - steps) * loop->step_ms;
    plan->steps = (int32_t)steps;
    plan->dropped_ms = advance_ms - shown_ms;
    loop->undrawn_ms += shown_ms;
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

#define RECENT_MEMORY 32 /* Frames that the diagnosis looks back on. */
#define ERRATIC 0.25     /* A frame this share longer or shorter than the mean. */
#define FREAK_MS 1000    /* A freak frame, such as a laptop's sleep, counts for this much, */
#define FREAK_FRAMES 8   /* plus this many usual frames, or it would be felt for minutes. */

static void remember(tsl_paced *loop, double length_ms, double dropped_ms, double span) {
    tsl_paced_recent *recent = &loop->recent;
    double frames = loop->grid.frames;
    double counted_ms = lesser(length_ms, FREAK_MS + FREAK_FRAMES * recent->frame_ms);
    double lost = dropped_ms > 0 ? lesser(1, dropped_ms / loop->time_scale / length_ms) : 0;
    bool erratic = frames > 1 && fabs(length_ms - recent->frame_ms) > ERRATIC * recent->frame_ms;
    average_in(&recent->erratic, erratic, frames, RECENT_MEMORY);
    average_in(&recent->frame_ms, counted_ms, frames, RECENT_MEMORY);
    average_in(&recent->dropped_ms, lost * counted_ms, frames, RECENT_MEMORY);
    average_in(&recent->missing, span > 1, frames, RECENT_MEMORY);
}

/* Plans a running frame, and returns its length without the noise. */
static double advance(tsl_paced *loop, double raw_ms, tsl_paced_plan *plan) {
    loop->grid.repeats |= raw_ms == 0;
    double span = fit_to_grid(&loop->grid, raw_ms);
    /* Only now, or a 16 ms frame after frames of 20 would excuse itself as a 4 ms clock. */
    learn_clock_tick(&loop->grid, loop->counted_ms, raw_ms);
    double length_ms = span > 0 ? span * loop->grid.period_ms : raw_ms;
    plan->raw_ms = raw_ms;
    divide_into_steps(loop, smooth(loop, raw_ms, length_ms, span), plan);
    remember(loop, length_ms, plan->dropped_ms, span);
    return length_ms;
}

/* The public functions */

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
        if (loop->resuming && unruly_ms(&loop->grid) > 0) {
            /* The timestamps on both sides of the pause were late, each by an unknown amount. */
            lay_grid(&loop->grid, loop->grid.period_ms);
        }
        loop->resuming = false;
        loop->ledger.wall_ms += raw_ms * loop->time_scale;
        loop->ledger.hidden_ms += plan.hidden_ms * loop->time_scale;
    }
    plan.alpha = greater(0, loop->ledger.pending_ms / loop->step_ms);
    plan.render = should_render(loop, length_ms);
    if (plan.render) {
        plan.advance_ms = loop->undrawn_ms;
        loop->undrawn_ms = 0;
    }
    return plan;
}

int64_t tsl_paced_tick_at(const tsl_paced *loop, double timestamp_ms) {
    if (!loop->started || loop->paused || loop->resuming ||
        !(fabs(timestamp_ms) <= MAX_TIMESTAMP_MS)) {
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

#define SLOW_FPS 45 /* Between a battery saver's 30 and a television's 50. */
#define FULL_SPEED 0.99
#define OFTEN 0.1              /* As a share of frames. */
#define FIRST_DIAGNOSIS 48     /* Frames before there is one, */
#define SLOW_DIAGNOSIS_MS 1500 /* unless they take longer than this. */

/* Work over half a frame is enough to halve a frame rate. Without it, evenness is the only clue. */
static tsl_paced_state judge(const tsl_paced_recent *recent, const tsl_paced_diagnosis *found) {
    bool erratic = recent->erratic > OFTEN;
    bool dropping = found->speed < FULL_SPEED;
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
    if (grid->frames >= FIRST_DIAGNOSIS || grid->frames * recent->frame_ms > SLOW_DIAGNOSIS_MS) {
        found.refresh_hz = is_trusted(grid) ? 1000 / grid->period_ms : 0;
        found.clock_tick_ms = grid->tick_us > 1 ? grid->tick_us / 1000.0 : 0;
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

double tsl_paced_pause_early(tsl_paced *loop, int32_t steps_left) {
    tsl_paced_ledger *ledger = &loop->ledger;
    int32_t unrun = (int32_t)greater(0, lesser(steps_left, (double)loop->tick));
    double unrun_ms = unrun * loop->step_ms + ledger->pending_ms;
    loop->paused = true;
    loop->tick -= unrun;
    loop->undrawn_ms = greater(0, loop->undrawn_ms - unrun_ms);
    ledger->simulated_ms = (double)loop->tick * loop->step_ms;
    ledger->hidden_ms += unrun_ms;
    ledger->pending_ms = 0;
    return unrun_ms;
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
    *loop = (tsl_paced){0};
    loop->config = error ? tsl_paced_defaults() : config;
    loop->time_scale = 1;
    loop->step_ms = 1000 / loop->config.step_hz;
    loop->patience_ms = PATIENCE_MS;
    return error;
}

const char *tsl_paced_error_message(tsl_paced_error error) {
#define MESSAGE(code, message) message,
    static const char *const messages[] = {TSL_PACED_ERRORS(MESSAGE)};
    return messages[error];
}
