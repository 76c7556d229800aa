/*
 * The paced loop looks for the display behind its frames, so the frames are replayed through it.
 * Its diagnosis describes one moment. Polling it as the frames go by gives the rate over time.
 *
 * A window that is dragged to another monitor changes its rate. The frames are then cut into
 * stretches of one rate each, and a stretch's misses are counted at its own rate.
 */
#include "stats/refresh.h"

#include "base/numeric.h"
#include "paced/tsl_paced.h"
#include "stats/quantile.h"
#include "stats/slow_frames.h"

#include <math.h>

enum {
    MOST_POLLS = 400,
    LEAST_POLL_SPACING = 4, /* Frames from one poll to the next. */
    LEAST_POLLS_AT_A_RATE = 3,
    GLITCHES = 2, /* This many odd frames say nothing about the clock. */
};

/* The loop may take 60 Hz for 60.012, so that share of the refreshes is never called missed. */
static const double RATE_ERROR = 2e-4;

/* Rates within this share of each other are one display's. 120 and 125 Hz are two. */
static const double SAME_RATE = 0.03;

/* What the loop made of some frames. Poll p was taken after (p + 1) x spacing of them. */
typedef struct {
    double polled_hz[MOST_POLLS]; /* 0 where it found no rate. */
    size_t polls, spacing;
    double hz, missed_frames, clock_tick_ms;
} replay;

/* Never for 0 Hz, which is no rate. */
static bool is_same_rate(double a_hz, double b_hz) {
    return fabs(a_hz - b_hz) < SAME_RATE * b_hz;
}

/* The median of the rates found, if there was one at most of the polls that could have told. */
static double usual_rate(const replay *seen, size_t telling_polls) {
    double found_hz[MOST_POLLS];
    size_t found = 0;
    for (size_t poll = 0; poll < seen->polls; poll++) {
        found_hz[found] = seen->polled_hz[poll];
        found += found_hz[found] > 0;
    }
    /* An odd count has a middle one. Halfway between 60 and 144 Hz would be no display's rate. */
    return 2 * found > telling_polls ? tsl_quantile(found_hz, (found - 1) | 1, 0.5) : 0;
}

static void replay_frames(replay *seen, const double *lengths_ms, size_t count) {
    tsl_paced loop;
    tsl_paced_init(&loop, tsl_paced_defaults());
    /* With the game's time stopped, the loop still studies the display but plans no steps. */
    tsl_paced_set_time_scale(&loop, 0);
    tsl_paced_frame(&loop, 0);
    seen->polls = 0;
    seen->spacing = (size_t)tsl_max(LEAST_POLL_SPACING, ceil((double)count / MOST_POLLS));
    size_t telling_polls = 0;
    tsl_sum clock_ms = {0};
    tsl_paced_diagnosis latest = {0};
    for (size_t done = 0; done < count;) {
        for (size_t i = 0; i < seen->spacing && done < count; i++) {
            tsl_sum_add(&clock_ms, lengths_ms[done++]);
            tsl_paced_frame(&loop, clock_ms.total);
        }
        latest = tsl_paced_diagnose(&loop);
        seen->polled_hz[seen->polls++] = latest.refresh_hz;
        telling_polls += latest.state != TSL_PACED_MEASURING;
    }
    seen->hz = usual_rate(seen, telling_polls);
    seen->clock_tick_ms = latest.clock_tick_ms;
    /* The loop counts only the misses that it is sure of; a shortfall of frames shows the rest. */
    double refreshes = floor(clock_ms.total / 1000 * seen->hz * (1 - RATE_ERROR) + 0.5);
    seen->missed_frames = tsl_max(latest.missed_frames, refreshes - (double)count);
}

/* The first poll from `poll` on that begins a run of polls at one rate; `polls` if none does. */
static size_t next_settled_poll(const replay *seen, size_t poll) {
    for (size_t first = poll; poll < seen->polls; poll++) {
        if (!is_same_rate(seen->polled_hz[first], seen->polled_hz[poll])) {
            first = poll;
        } else if (poll - first + 1 == LEAST_POLLS_AT_A_RATE) {
            return first;
        }
    }
    return seen->polls;
}

/* A game that falls from 60 to 30 fps and then recovers has missed frames on one 60 Hz display. */
static bool is_a_dip(const replay *seen, size_t poll, double from_hz) {
    double hz = seen->polled_hz[poll];
    bool recovers = false;
    for (; poll < seen->polls; poll++) {
        recovers |= is_same_rate(seen->polled_hz[poll], from_hz);
    }
    return recovers && is_same_rate(hz * floor(from_hz / hz + 0.5), from_hz);
}

/* The first poll after `from` that has settled on another display's rate; `polls` if none has. */
static size_t next_change(const replay *seen, size_t from) {
    double from_hz = seen->polled_hz[from];
    size_t poll = from;
    do {
        poll = next_settled_poll(seen, poll + 1);
    } while (poll < seen->polls &&
             (is_same_rate(seen->polled_hz[poll], from_hz) || is_a_dip(seen, poll, from_hz)));
    return poll;
}

/* The loop notices a change some frames late. This finds how many frames came before it: the cut
 * that leaves those before nearest to the old period, and those after nearest to the new. */
static size_t frames_before_change(const double *lengths_ms, size_t count, double old_hz,
                                   double new_hz) {
    size_t best = 0;
    double misfit_ms = 0;
    double least_misfit_ms = 0;
    for (size_t i = 0; i < count; i++) {
        misfit_ms += fabs(lengths_ms[i] - 1000 / old_hz) - fabs(lengths_ms[i] - 1000 / new_hz);
        if (misfit_ms < least_misfit_ms) {
            least_misfit_ms = misfit_ms;
            best = i + 1;
        }
    }
    return best;
}

/* Counts the misses again if the rate changed, a stretch at a time, and finds the other rate. */
static void allow_for_changes(tsl_refresh *refresh, const replay *whole, const double *lengths_ms,
                              size_t count) {
    size_t poll = next_settled_poll(whole, 0);
    if (poll == whole->polls || next_change(whole, poll) == whole->polls) {
        return;
    }
    refresh->missed_frames = 0;
    size_t longest[2] = {0};
    for (size_t start = 0; poll < whole->polls;) {
        double hz = whole->polled_hz[poll];
        size_t frames = count - start;
        poll = next_change(whole, poll);
        if (poll < whole->polls) {
            size_t noticed_after = (poll + 1) * whole->spacing - start;
            frames =
                frames_before_change(lengths_ms + start, noticed_after, hz, whole->polled_hz[poll]);
        }
        replay stretch;
        replay_frames(&stretch, lengths_ms + start, frames);
        refresh->missed_frames += stretch.missed_frames;
        /* Each rate is known best from its longest stretch. The whole's median has both mixed. */
        bool is_other = !is_same_rate(stretch.hz, whole->hz);
        if (stretch.hz > 0 && frames > longest[is_other]) {
            longest[is_other] = frames;
            *(is_other ? &refresh->other_hz : &refresh->hz) = stretch.hz;
        }
        start += frames;
    }
}

/*
 * A unit that divides every length need not be the clock's: the frames of a steady 100 Hz display
 * last 10 ms, or 20 after a miss, on any clock. Rounding shows as lengths that wobble by part of a
 * frame (16, 17, 17) or, if the clock is slower than the display, as frames of no length.
 */
static bool shows_rounding(double tick_ms, double hz, const double *lengths_ms, size_t count) {
    size_t repeats = 0;
    size_t wobbles = 0;
    for (size_t i = 1; i < count; i++) {
        double change_ms = fabs(lengths_ms[i] - lengths_ms[i - 1]);
        double shorter_ms = tsl_min(lengths_ms[i], lengths_ms[i - 1]);
        repeats += lengths_ms[i] == 0;
        wobbles += change_ms > tick_ms / 2 && change_ms < (1 - SAME_RATE) * shorter_ms;
    }
    return repeats > GLITCHES || (wobbles > GLITCHES && !is_same_rate(1000 / tick_ms, hz));
}

static tsl_refresh refresh_of_slow_frames(const double *lengths_ms, size_t count) {
    double period_ms = tsl_period_of_slow_frames(lengths_ms, count);
    tsl_refresh refresh = {.hz = period_ms > 0 ? 1000 / period_ms : 0};
    for (size_t i = 0; period_ms > 0 && i < count; i++) {
        refresh.missed_frames += tsl_max(0, floor(lengths_ms[i] / period_ms - 0.5));
    }
    return refresh;
}

tsl_refresh tsl_refresh_of(const double *lengths_ms, size_t count) {
    replay whole;
    replay_frames(&whole, lengths_ms, count);
    tsl_refresh refresh = {.hz = whole.hz};
    if (whole.hz > 0) {
        refresh.missed_frames = whole.missed_frames;
        allow_for_changes(&refresh, &whole, lengths_ms, count);
    } else {
        refresh = refresh_of_slow_frames(lengths_ms, count);
    }
    if (whole.clock_tick_ms > 0 &&
        shows_rounding(whole.clock_tick_ms, refresh.hz, lengths_ms, count)) {
        refresh.clock_tick_ms = whole.clock_tick_ms;
    }
    return refresh;
}
