/* A frame goes through six stages, in the order of this file:
 *
 *   1. Measure it: the time since the last timestamp.
 *   2. Fit it to the grid: the evenly spaced refreshes that best explain the timestamps so far.
 *   3. Decide whether to believe the grid. A frame's distance from it, the "error", may be the
 *      clock's noise, which is to be removed, or a real change in length, which is to be shown.
 *   4. Smooth it: advance by whole refreshes of a grid that is believed.
 *   5. Keep the beat: borrow a little time rather than take 0 or 2 steps where 1 is usual.
 *   6. Divide it into steps.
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
static void learn_rounding(tsl_paced_grid *grid) {
    double tick_ms = grid->tick_us / 1000.0;
    grid->rounding_ms = grid->repeats || tick_ms < SHORTEST_REFRESH_MS ? tick_ms : TIMER_ERROR_MS;
}

/* Such as Firefox's 16.667 ms clock, when it resists fingerprinting. */
static bool is_coarse(const tsl_paced_grid *grid) {
    return grid->rounding_ms > SHORTEST_REFRESH_MS;
}

/* 2. Fit the grid */

#define UNRULY_NOISE_MS 0.8 /* A 1 ms clock, up to 2 ms late, has 0.55; WebKitGTK has 1.3. */

/* Noise that is more than a timer explains comes in bursts: WebKitGTK's are of 10 ms. */
static bool is_unruly(const tsl_paced_grid *grid) {
    return grid->noise_ms > UNRULY_NOISE_MS && !is_coarse(grid);
}

#define YOUNG_GRID 96    /* Frames to find a faint cadence, or place Firefox's to 0.1 ms. */
#define NEW_GRID_DOUBT 3 /* Trust lost by moving: a change of rate keeps enough to go on. */

/* After a hitch, a browser's timer may carry on at the same rate from another moment. So the grid
 * moves to this frame. Unless it is young, it keeps all that it knows of the period. */
static void shift_grid(tsl_paced_grid *grid) {
    grid->offset_ms = grid->calm = 0;
    grid->placed = 1;
    grid->fitted = grid->fitted < YOUNG_GRID ? 2 : grid->fitted;
    grid->trust = greater(0, grid->trust - NEW_GRID_DOUBT);
}

static void lay_grid(tsl_paced_grid *grid, double period_ms) {
    shift_grid(grid);
    grid->period_ms = period_ms;
    grid->run = grid->run_missed = 0;
    grid->fitted = 2;
}

#define GRID_MEMORY 256 /* Frames fitted. A 1 ms clock then judders by only 0.001 ms. */

/* A least-squares line through the frames, one frame at a time: an alpha-beta filter whose gains
 * fall until GRID_MEMORY. A grid that has just shifted is placed by the plain mean of its frames.
 * `span` is the number of refreshes that the frame took. */
static void refine_grid(tsl_paced_grid *grid, double error_ms, double span) {
    double n = grid->fitted = lesser(grid->fitted + 1, GRID_MEMORY);
    double share = 1 / (n * (n + 1));
    grid->offset_ms = (greater((4 * n - 2) * share, 1 / ++grid->placed) - 1) * error_ms;
    grid->period_ms += 6 * share * error_ms / span;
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
#define STILL_MS 0.3   /* Chromium's frames are up to 0.2 ms out, however still they have been. */

/* The greatest error that noise would explain. A young grid is itself uncertain. */
static double usual_error_ms(const tsl_paced_grid *grid) {
    double timer_ms = lesser(TIMER_ERROR_MS, STILL_MS + NOISE_RANGE * grid->noise_ms);
    double least_ms = TICK_RANGE * greater(grid->rounding_ms, timer_ms);
    double frames = lesser(grid->fitted, grid->placed + 1);
    return greater(NOISE_RANGE * grid->noise_ms, least_ms) * (1 + 2 / frames);
}

#define COARSE_RANGE 1.5 /* In ticks. Firefox's 16.667 ms clock can be a whole refresh out. */

/* The greatest error that is smoothed away. A frame beyond it is a "stray". */
static double error_limit_ms(const tsl_paced_grid *grid) {
    double most_ms = lesser(MAX_LEAD_MS, grid->period_ms / 2);
    return greater(COARSE_RANGE * grid->rounding_ms, lesser(usual_error_ms(grid), most_ms));
}

/* 3. Noise, or real? */

#define MAX_TRUST 24       /* A frame earns 1 at most, so variable refresh uses this up in 1 s. */
#define TIMER_HANDICAP 0.2 /* In ms. Firefox's timer rounds frames, as a coarser clock would. */
#define CHANCE_FIT 8       /* A random long frame is 1/4 refresh off; one 1/8 off earns nothing. */

/* Noise about a fixed rate does not add up, so the grid predicts a timestamp better than the last
 * timestamp does. With variable refresh it is the other way round. Trust keeps the score. */
static void weigh_evidence(tsl_paced_grid *grid, double raw_ms, double error_ms, double span) {
    double period_ms = grid->period_ms;
    double handicap_ms = grid->rounding_ms * (grid->repeats ? 1 : 0.5);
    double rival_ms = fabs(raw_ms - nearest_count(raw_ms / period_ms) * period_ms) +
                      greater(handicap_ms, TIMER_HANDICAP);
    double evidence = (rival_ms - fabs(error_ms)) / (rival_ms + fabs(error_ms));
    if (span > 1) {
        evidence = lesser(evidence, 1 - CHANCE_FIT * fabs(error_ms) / period_ms);
    }
    grid->trust = greater(0, lesser(grid->trust + evidence, MAX_TRUST));
}

/* Each test has two thresholds, so that a display near one does not flicker between verdicts. */
#define WANDER_BEGINS 0.6 /* Variable refresh on a 1 ms clock scores about 0.75, */
#define WANDER_ENDS 0.45  /* and WebKitGTK 0.4. */

/* With variable refresh, each error is much like the one before: the frames wander off the grid. */
static bool wanders(const tsl_paced_pattern *pattern, double harmless_echo) {
    double share = pattern->wanders ? WANDER_ENDS : WANDER_BEGINS;
    return pattern->echoes[0] > share * pattern->power + harmless_echo;
}

#define CYCLE_BEGINS 0.17 /* 83 fps on 240 Hz, up to 2 ms late, scores 0.3, */
#define CYCLE_ENDS 0.1    /* and noise 0.09. */

/* A 60 fps game on a 144 Hz display has frames of 2, 2, 3, 2, 3 refreshes: a "cadence". Its errors
 * come round in a cycle, so they echo strongly at some lags and not at others. WebKitGTK's slow
 * sway echoes at every lag, which counts against a cycle. */
static bool cycles(const tsl_paced_pattern *pattern, double harmless_echo) {
    double mean = 0;
    double mean_square = 0;
    for (int lag = 0; lag < TSL_PACED_LAGS; lag++) {
        mean += pattern->echoes[lag] * (1.0 / TSL_PACED_LAGS);
        mean_square += pattern->echoes[lag] * pattern->echoes[lag] * (1.0 / TSL_PACED_LAGS);
    }
    double share = pattern->has_cadence ? CYCLE_ENDS : CYCLE_BEGINS;
    double allowed = share * pattern->power + harmless_echo + greater(0, mean) / 2;
    return mean_square - mean * mean > allowed * allowed;
}

#define GAP_BEGINS 0.03 /* As a share of frames: 8 hitches in quick succession, */
#define GAP_ENDS 0.005  /* or 2. */

/* A game that is driven by an unsteady timer has a cadence with no cycle. But its frame lengths,
 * or its errors, still fall in groups a refresh apart, with a gap of two bins between them. Noise
 * has one group. */
static bool has_gap(const double *shares, double least) {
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

#define ROUNDING_ECHO 0.04 /* In ms^2, for Firefox's timer, and again for each ms^2 of a tick. */
#define QUIET_POWER 0.65   /* In ms^2. Being up to 2 ms late adds 0.33; a cadence adds over 1. */
#define FEWEST_TICKS 4     /* To a refresh. On a 3 ms clock, a miss at 240 Hz can pass for noise. */

/* Rounding makes patterns too, and its errors have a power of tick^2 / 12. Errors that are hardly
 * larger are "quiet", and may have such a pattern. Louder ones must have none at all. */
static void judge_patterns(tsl_paced_pattern *pattern, double tick_ms, double period_ms) {
    bool quiet = pattern->power < tick_ms * tick_ms / 12 + QUIET_POWER;
    double harmless_echo = ROUNDING_ECHO * (1 + (quiet ? tick_ms * tick_ms : 1));
    double least_gap = pattern->has_cadence ? GAP_ENDS : GAP_BEGINS;
    pattern->wanders = wanders(pattern, harmless_echo);
    pattern->has_cadence =
        cycles(pattern, harmless_echo) || (!quiet && (period_ms < FEWEST_TICKS * tick_ms ||
                                                      has_gap(pattern->length_shares, least_gap) ||
                                                      has_gap(pattern->error_shares, least_gap)));
}

#define ECHO_MEMORY 64   /* In frames. 60 fps on 144 Hz is recognised within a second. */
#define SHARE_MEMORY 256 /* In frames. With fewer, WebKitGTK's bursts would pass for a group. */
#define PATTERN_EVERY 8  /* Frames between tests, which saves time: patterns form slowly. */

static void count_in(double *shares, double bins_from_middle) {
    double middle = (TSL_PACED_BINS - 1) / 2.0;
    shares[(int)(middle + clamp(bins_from_middle, middle) + 0.5)] += 1.0 / SHARE_MEMORY;
}

static void look_for_patterns(tsl_paced_grid *grid, double error_ms, double excess_ms) {
    tsl_paced_pattern *pattern = &grid->pattern;
    average_in(&pattern->power, error_ms * error_ms, grid->frames, ECHO_MEMORY);
    if (pattern->power < 2 * ROUNDING_ECHO || is_coarse(grid)) {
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
    /* Two bins span at least a tick, or rounding itself would leave gaps. */
    double tick_ms = grid->rounding_ms;
    count_in(pattern->length_shares, excess_ms / greater(1, tick_ms / 2));
    count_in(pattern->error_shares, 2 * error_ms / greater(grid->noise_ms, tick_ms));
    if (++pattern->unexamined < PATTERN_EVERY) {
        return;
    }
    pattern->unexamined = 0;
    judge_patterns(pattern, tick_ms, grid->period_ms);
    for (int bin = 0; bin < TSL_PACED_BINS; bin++) {
        pattern->length_shares[bin] *= 1 - (double)PATTERN_EVERY / SHARE_MEMORY;
        pattern->error_shares[bin] *= 1 - (double)PATTERN_EVERY / SHARE_MEMORY;
    }
}

#define NEEDED_TRUST 7 /* On a quiet clock, such as Chromium's, this takes about ten frames. */
#define NOISE_DOUBT 60 /* More, times noise / period, where a mistake would judder more. */

static bool is_trusted(const tsl_paced_grid *grid) {
    if (grid->fitted < YOUNG_GRID && is_unruly(grid)) {
        return false;
    }
    double unexplained_ms = greater(0, grid->noise_ms - grid->rounding_ms / 2);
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
                               : NOISE_RANGE * grid->noise_ms + grid->rounding_ms + TIMER_HANDICAP;
    return span > 1 && fabs(error_ms) > close_ms;
}

#define NOISE_MEMORY 64 /* In frames. */
#define TIMER_RANGE 16  /* Times the noise: the most that a timer is out, 0.5 ms in Chromium. */

/* An error that this clock could not make is no noise at all. It comes of a hitch, or of a wrong
 * grid, such as one that was laid on a missed frame. */
static void measure_noise(tsl_paced_grid *grid, double error_ms, double limit_ms) {
    double most_ms = grid->trust < NEEDED_TRUST ? MOST_LATE_MS : TIMER_RANGE * grid->noise_ms;
    if (error_ms <= greater(lesser(most_ms, MOST_LATE_MS), limit_ms)) {
        double noise_ms = lesser(error_ms, usual_error_ms(grid));
        average_in(&grid->noise_ms, noise_ms, grid->frames, NOISE_MEMORY);
    }
}

/* WebKitGTK's timer can shift by 5 ms as it misses a refresh, and its noise hides that. A very
 * young grid will move by itself, and a short frame on a fast display may not have missed one. */
static bool may_hide_shift(const tsl_paced_grid *grid, double raw_ms) {
    return is_unruly(grid) && grid->fitted > YOUNG_GRID / 2.0 && raw_ms > 2 * MAX_LEAD_MS;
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
    if (span > 1 && may_hide_shift(grid, raw_ms)) {
        grid->placed = 1;
    }
    if (fits) {
        refine_grid(grid, error_ms, span);
        count_missed(grid, raw_ms, span);
    } else if (grid->calm < SETTLING) {
        lay_grid(grid, raw_ms);
    } else if (span > 1) {
        shift_grid(grid);
    } else { /* One late frame: the next may be on the grid again. */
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
    double aim_ms = span > 0 ? loop->grid.offset_ms : loop->beat.loan_ms;
    double owed_ms = (aim_ms + raw_ms - length_ms) * scale - loop->ledger.gained_ms;
    return length_ms * scale + clamp(CATCH_UP * owed_ms, MAX_SLEW * length_ms * scale);
}

static double lead_limit_ms(const tsl_paced_grid *grid) {
    /* One huge frame and then a repeat look like a huge tick, but no clock's is over a second. */
    return MAX_LEAD_MS + lesser(grid->rounding_ms, 1000);
}

/* 5. Keep the beat
 *
 * A display has a "rhythm" if it takes a whole number of steps a frame, or of frames a step. Its
 * "beat" is then a step, or at 120 Hz half of one. A loop starts on the very edge of a step, where
 * 0.1 ms of noise decides between 0, 1 and 2 steps. So a frame that would break the rhythm stops at
 * the edge instead, if it may borrow the difference. This must work before there is a grid. */

#define LAG_FADE 0.85      /* So that 59.94 Hz lags by only 0.1 ms, and 50 Hz by 22. */
#define USUAL_LAG_MS 2.2   /* Plus a tick. WebKitGTK lags by 1.2 ms on average. */
#define CHANCE_LAG 0.2     /* As a share of a beat. Random frames are a quarter of one off. */
#define MOST_COST_MS 8     /* One burst of WebKitGTK's costs no more, */
#define WANDER_COST_MS 3   /* and variable refresh that stays near 120 Hz costs this much more. */
#define FIRST_CREDIT_MS 10 /* Variable refresh spends this in about five frames. */
#define MAX_CREDIT_MS 128  /* And this in half a second. */

/* Late timestamps soon come back to the beat, whereas variable refresh lags ever further behind it,
 * or ahead. A frame earns credit if it lags by less than is usual, and spends it if by more. */
static void weigh_beat(tsl_paced *loop, double raw_ms, double beats, double beat_ms) {
    const tsl_paced_grid *grid = &loop->grid;
    tsl_paced_beat *beat = &loop->beat;
    if (beats != beat->count) { /* A hitch may end anywhere, and so says nothing. */
        beat->count = beats;
        beat->lag_ms = 0;
        return;
    }
    beat->lag_ms = LAG_FADE * beat->lag_ms + raw_ms - beats * beat_ms;
    double usual_ms = lesser(USUAL_LAG_MS + grid->rounding_ms, CHANCE_LAG * beat_ms);
    double cost_ms = lesser(fabs(beat->lag_ms), MOST_COST_MS);
    if (grid->pattern.wanders && grid->trust < NEEDED_TRUST) {
        cost_ms += WANDER_COST_MS;
    }
    beat->credit_ms = clamp(beat->credit_ms + usual_ms - cost_ms, MAX_CREDIT_MS);
}

#define FINE_LENDING 0.13    /* Of the credit. Firefox's first frame can be 0.8 ms short, */
#define WHOLE_MS_LENDING 0.6 /* and WebKitGTK's fourth, on its 1 ms clock, 9 ms long. */
#define TIMER_LOAN_MS 0.9    /* Plus 1 ms or a tick. Firefox's frames differ by up to 1.8 ms. */

/* How far shown time may be from a timestamp: as far as noise could put one, and credit allows. */
static double greatest_lead_ms(const tsl_paced *loop) {
    const tsl_paced_grid *grid = &loop->grid;
    double lending = grid->tick_us % 1000 ? FINE_LENDING : WHOLE_MS_LENDING;
    double timer_ms = TIMER_LOAN_MS + greater(grid->rounding_ms, TIMER_ERROR_MS);
    if (is_trusted(grid)) {
        timer_ms = lesser(timer_ms, TIMER_RANGE * grid->noise_ms);
    }
    double range_ms =
        is_unruly(grid) ? lead_limit_ms(grid) : greater(timer_ms, NOISE_RANGE * grid->noise_ms);
    return lesser(range_ms, loop->beat.credit_ms * lending);
}

#define GRID_LOAN_MS 0.5 /* Chromium's timer runs at 60.002 Hz, and takes 12 s to gain this. */

/* Whether shown time may lead the timestamp by this much (or lag, if negative). A settled grid
 * knows better than the timestamps where the edge is, and lends only a little more than it has. */
static bool may_borrow(tsl_paced *loop, double lead_ms, double span) {
    const tsl_paced_grid *grid = &loop->grid;
    double *lent_ms = &loop->beat.loan_ms;
    double loan_ms = span > 0 ? lead_ms - grid->offset_ms : lead_ms;
    double slack_ms = lesser(TIMER_RANGE * grid->noise_ms, GRID_LOAN_MS);
    bool settled = span > 0 && grid->placed >= YOUNG_GRID && !is_unruly(grid);
    bool may = settled ? loan_ms <= greater(0, *lent_ms) + slack_ms &&
                             loan_ms >= lesser(0, *lent_ms) - slack_ms
                       : fabs(lead_ms) <= greatest_lead_ms(loop);
    if (!settled || !may) {
        *lent_ms = may ? loan_ms : 0;
    }
    return may;
}

/* The advance nearest to this one that passes exactly `beats` edges. */
static double stop_at_edge(const tsl_paced *loop, double advance_ms, double beats, double beat_ms) {
    double margin_ms = STEP_TOLERANCE * loop->step_ms;
    double beats_due = floor((loop->ledger.pending_ms + margin_ms) / beat_ms) + beats;
    double least_ms = beats_due * beat_ms - loop->ledger.pending_ms;
    double kept_ms = greater(least_ms, lesser(advance_ms, least_ms + beat_ms - 2 * margin_ms));
    return fabs(kept_ms - advance_ms) <= margin_ms / 2 ? advance_ms : kept_ms;
}

#define NEAR_RHYTHM 0.02 /* 59 to 61 Hz has the rhythm of 60. */
#define RHYTHM_SLACK 0.6 /* Times the noise: more than the grid itself sways on a 1 ms clock. */

static double keep_beat(tsl_paced *loop, double raw_ms, double advance_ms, double span) {
    const tsl_paced_grid *grid = &loop->grid;
    double scale = loop->time_scale;
    double step_ms = loop->step_ms / scale;
    /* One short frame says little: WebKitGTK has one of 9 ms after one of 27. */
    double period_ms = span > 0 ? grid->period_ms : greater(raw_ms, loop->recent.frame_ms);
    double beat_ms = step_ms / nearest_count(step_ms / period_ms);
    double beats_a_refresh = nearest_count(period_ms / beat_ms);
    double beats = span > 0 ? span * beats_a_refresh : refreshes_in(raw_ms, beat_ms);
    bool is_hitch = beats > loop->beat.count && grid->frames > 1;
    weigh_beat(loop, raw_ms, beats, beat_ms);
    bool has_rhythm = loop->beat.credit_ms > 0 && !is_hitch;
    if (span > 0) {
        double apart_ms = fabs(period_ms - beats_a_refresh * beat_ms);
        /* A line through n errors that lie in a range has a slope within 2 x range / n. */
        has_rhythm = apart_ms <= 2 * greatest_lead_ms(loop) / grid->fitted;
        if (apart_ms < NEAR_RHYTHM * period_ms) {
            /* Exactly on the beat until the difference outgrows the noise. So at 60 Hz alpha stands
             * still, and at 59.94 it moves one way. */
            double slack_ms = RHYTHM_SLACK * grid->noise_ms * scale;
            advance_ms += clamp(beats * beat_ms * scale - advance_ms, CATCH_UP * slack_ms);
        } else {
            loop->beat.credit_ms = lesser(loop->beat.credit_ms, 0);
        }
    }
    if (!has_rhythm || grid->pattern.has_cadence || is_coarse(grid)) {
        loop->beat.loan_ms = 0;
        return advance_ms;
    }
    double kept_ms = stop_at_edge(loop, advance_ms, beats, beat_ms * scale);
    double lead_ms = (loop->ledger.gained_ms + kept_ms) / scale - raw_ms;
    return kept_ms != advance_ms && may_borrow(loop, lead_ms, span) ? kept_ms : advance_ms;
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
        advance_ms = keep_beat(loop, raw_ms, advance_ms, span);
    }
    advance_ms = stay_behind_inputs(loop, raw_ms, advance_ms);
    double gained_ms = loop->ledger.gained_ms;
    double bound_ms = greater(lead_limit_ms(&loop->grid) * scale, fabs(gained_ms));
    loop->ledger.gained_ms = clamp(gained_ms + advance_ms - raw_ms * scale, bound_ms);
    return greater(0, raw_ms * scale + (loop->ledger.gained_ms - gained_ms));
}

/* 6. Divide into steps */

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
    if (raw_ms == 0) {
        loop->grid.repeats = true;
        learn_rounding(&loop->grid);
    }
    double span = fit_to_grid(&loop->grid, raw_ms);
    /* Only now, or a 16 ms frame after frames of 20 would excuse itself as a 4 ms clock. */
    learn_clock_tick(&loop->grid, loop->counted_ms, raw_ms);
    learn_rounding(&loop->grid);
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
        if (loop->resuming && is_unruly(&loop->grid)) {
            /* The timestamps on both sides of the pause were late, each by an unknown amount. */
            shift_grid(&loop->grid);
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
    loop->beat.count = 1;
    loop->beat.credit_ms = FIRST_CREDIT_MS;
    return error;
}

const char *tsl_paced_error_message(tsl_paced_error error) {
#define MESSAGE(code, message) message,
    static const char *const messages[] = {TSL_PACED_ERRORS(MESSAGE)};
    return messages[error];
}
