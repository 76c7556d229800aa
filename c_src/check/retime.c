#include "check/retime.h"

#include "base/numeric.h"

#include <math.h>

static const double CELL = 1 / TSL_FINEST_FPS;

/* "About one frame". The paced loop's smoothing needs the least that this allows, at any rate. */
static const double FRAMES_OF_LEEWAY = 1.5;
static const double LEAST_FRAME = 1.0 / 60;

/* An event moves the lag by a share of a frame. A move smaller than this is error creeping in. */
static const double CREEP = 1e-4;

/* A timer that fires at most once a frame needs a few frames to work off a hitch. */
static const double CATCH_UP = 0.15;

enum { MOST_SPANS = 32, MOST_EVENTS_IN_A_ROW = 2 };

/* Lags in seconds, from the greatest down. */
typedef struct {
    tsl_span spans[MOST_SPANS];
    int count;
    bool is_held; /* the value is one that the reference rested on, or jumped from or to */
} lags;

typedef struct {
    const tsl_trace *finest;
    tsl_retime_rules rules;
    lags now, before; /* since the last event, and as they stood just before it */
    double longest, lost, catching_up_until;
    int events, creeps, events_in_a_row;
    tsl_retiming result;
} tracker;

static void add(lags *set, tsl_span span) {
    if (span.low > span.high) {
        return;
    }
    tsl_span *last = set->count > 0 ? &set->spans[set->count - 1] : NULL;
    if (last && (span.high >= last->low - 1e-12 || set->count == MOST_SPANS)) {
        last->low = tsl_min(last->low, span.low);
    } else {
        set->spans[set->count++] = span;
    }
}

/* The part of the reference's frame `cell`, from 0 to 1, in which it may have had this value. */
static tsl_span locate(const tracker *track, size_t cell, double value, bool *is_held) {
    const tsl_span all = {0, 1};
    const tsl_span none = {INFINITY, -INFINITY};
    const double *values = track->finest->values;
    double from = values[cell];
    double rise = values[cell + 1] - from;
    double rise_before = cell > 0 ? from - values[cell - 1] : NAN;
    double rise_after = cell + 2 < track->finest->count ? values[cell + 2] - values[cell + 1] : NAN;
    double nearby = fmax(fabs(rise_before), fabs(rise_after));
    double slack = track->rules.tolerance;

    *is_held = rise == 0 || fabs(rise) > 4 * nearby;
    if (*is_held) {
        slack += rise == 0 ? 0 : nearby;
        return fabs(value - from) <= slack || fabs(value - values[cell + 1]) <= slack ? all : none;
    }
    /* A curve or a corner strays from its chord by less than the smaller bend at its ends. */
    slack += fmin(nearby, fmin(fabs(rise - rise_before), fabs(rise_after - rise)));
    /* Steps finer than the reference blur a lag, which matters once time has been lost. */
    slack += track->lost > 0 ? fabs(rise) : 0;
    double middle = (value - from) / rise;
    double half = slack / fabs(rise);
    return (tsl_span){tsl_max(0, middle - half), tsl_min(1, middle + half)};
}

/* Those of the lags under which the reference has this value at this time. */
static lags narrow(const tracker *track, const lags *set, double seconds, double value) {
    lags left = {.count = 0};
    double last_cell = (double)track->finest->count - 2;
    for (int i = 0; i < set->count; i++) {
        tsl_span span = set->spans[i];
        size_t first = (size_t)tsl_clamp((seconds - span.high) / CELL - 1e-6, 0, last_cell);
        size_t last = (size_t)tsl_clamp((seconds - span.low) / CELL + 1e-6, 0, last_cell);
        for (size_t cell = first; cell <= last; cell++) {
            bool is_held = false;
            tsl_span part = locate(track, cell, value, &is_held);
            double lag = seconds - (double)cell * CELL;
            tsl_span found = {tsl_max(span.low, lag - part.high * CELL - 1e-10),
                              tsl_min(span.high, lag - part.low * CELL + 1e-10)};
            left.is_held |= is_held && found.low <= found.high;
            add(&left, found);
        }
    }
    return left;
}

static double distance(const lags *a, const lags *b) {
    double least = INFINITY;
    for (int i = 0; i < a->count; i++) {
        for (int j = 0; j < b->count; j++) {
            tsl_span x = a->spans[i];
            tsl_span y = b->spans[j];
            least = tsl_min(least, tsl_max(x.low - y.high, y.low - x.high));
        }
    }
    return least;
}

/* A cap shortens a long frame, and some games skip a very long one altogether. */
static void allow_for(tracker *track, double seconds, double frame) {
    track->longest = tsl_max(track->longest, frame);
    if (!track->rules.may_lose_time || frame <= TSL_LONG_FRAME) {
        return;
    }
    double loss = frame > 1.5 * TSL_LONG_FRAME ? frame : frame - TSL_LONG_FRAME;
    lags wider = {.count = 0};
    for (int i = 0; i < track->now.count; i++) {
        add(&wider, (tsl_span){track->now.spans[i].low, track->now.spans[i].high + loss});
    }
    track->now = wider;
    track->lost += loss;
    if (frame > CATCH_UP && track->catching_up_until < seconds - frame) {
        track->catching_up_until = seconds + CATCH_UP;
    }
}

static lags any_allowed(const tracker *track) {
    double lead = track->rules.may_have_events ? track->longest : LEAST_FRAME;
    tsl_span span = {-FRAMES_OF_LEEWAY * lead, FRAMES_OF_LEEWAY * track->longest + track->lost};
    return (lags){.spans = {span}, .count = 1};
}

static void close_stretch(tracker *track) {
    track->creeps += track->events > 0 && distance(&track->now, &track->before) < CREEP;
    track->before = track->now;
}

/* False when nothing that the rules allow explains the value. */
static bool follow(tracker *track, double seconds, double value) {
    lags left = narrow(track, &track->now, seconds, value);
    if (left.count > 0) {
        track->events_in_a_row = 0;
    } else {
        lags allowed = any_allowed(track);
        left = narrow(track, &allowed, seconds, value);
        if (left.count == 0 || !(left.is_held || track->rules.may_have_events)) {
            return false;
        }
        if (!left.is_held) {
            close_stretch(track);
            track->events++;
            track->events_in_a_row++;
        }
    }
    track->now = left;
    return track->events_in_a_row <= MOST_EVENTS_IN_A_ROW;
}

static void note_fit(tracker *track, double seconds, double value) {
    const lags *now = &track->now;
    double least = now->spans[now->count - 1].low;
    track->result.most_lag = tsl_max(track->result.most_lag, least);
    if (now->is_held) {
        return;
    }
    track->result.has_events |= least > CREEP || now->spans[0].high < -CREEP;
    double tick = round(seconds / CELL);
    if (fabs(seconds / CELL - tick) < 1e-6) {
        double expected = track->finest->values[(size_t)tick];
        track->result.is_stepped &= fabs(value - expected) <= track->rules.tolerance;
    }
}

/* If `is_late`, each value is taken to be from the frame before, as a copy made too early is. */
static tsl_retiming track_trace(const tsl_trace *trace, const tsl_trace *finest,
                                tsl_retime_rules rules, bool is_late) {
    tracker track = {.finest = finest, .rules = rules, .now.count = 1, .longest = LEAST_FRAME};
    track.result.is_stepped = true;
    double end = finest->seconds[finest->count - 1];
    for (size_t i = 1; i < trace->count; i++) {
        size_t frame = is_late && i > 1 ? i - 1 : i;
        double seconds = is_late ? trace->seconds[i - 1] + CELL : trace->seconds[i];
        allow_for(&track, seconds, trace->seconds[frame] - trace->seconds[frame - 1]);
        /* A lead near the end reaches past what the reference knows. */
        if (seconds - tsl_min(0, track.now.spans[track.now.count - 1].low) > end + 1e-9) {
            break;
        }
        if (follow(&track, seconds, trace->values[i])) {
            note_fit(&track, seconds, trace->values[i]);
        } else if (seconds > track.catching_up_until) {
            return track.result;
        }
    }
    close_stretch(&track);
    track.result.has_events |= is_late;
    track.result.fits = 2 * track.creeps <= track.events + 1;
    return track.result;
}

tsl_retiming tsl_retime(const tsl_trace *trace, const tsl_trace *finest, tsl_retime_rules rules) {
    tsl_retiming on_time = track_trace(trace, finest, rules, false);
    return on_time.fits ? on_time : track_trace(trace, finest, rules, true);
}
