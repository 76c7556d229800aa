#include "check/retime.h"

#include "base/numeric.h"
#include "check/lags.h"

#include <math.h>

/* "About one frame". The paced loop's smoothing needs the least that this allows, at any rate. */
static const double FRAMES_OF_LEEWAY = 1.5;
static const double LEAST_FRAME = 1.0 / 60;

/* An event moves the lag by a share of a frame. A move smaller than this is error creeping in. */
static const double CREEP = 1e-4;

/* A timer that fires at most once a frame needs a few frames to work off a hitch. */
static const double CATCH_UP = 0.15;
static const double SETTLE = 0.5;

/* For how long the reference may miss a flutter, such as the last of a ball's bounces. */
static const double BLUR = 0.25;

enum { MOST_EVENTS_IN_A_ROW = 2 };

typedef struct {
    const tsl_trace *finest;
    tsl_retime_rules rules;
    tsl_lags now, before; /* since the last event, and as they stood just before it */
    double longest, lost, catching_up_until, last_fit;
    double astray; /* for how long a listed value has had no explanation */
    bool is_fastest;
    int events, creeps, events_in_a_row;
    tsl_retiming result;
} tracker;

/* A cap shortens a long frame, and some games skip a very long one altogether. */
static void allow_for(tracker *track, double seconds, double frame) {
    track->longest = tsl_max(track->longest, frame);
    if (!track->rules.may_lose_time || frame <= TSL_TIGHTEST_CAP) {
        return;
    }
    bool is_hitch = frame > 2 * TSL_TIGHTEST_CAP;
    double loss = is_hitch ? frame : frame - TSL_TIGHTEST_CAP;
    tsl_lags wider = {.count = 0};
    for (int i = 0; i < track->now.count; i++) {
        tsl_lags_add(&wider, (tsl_span){track->now.spans[i].low, track->now.spans[i].high + loss});
    }
    track->now = wider;
    track->lost += loss;
    if (is_hitch && track->last_fit > seconds - frame - TSL_CELL) {
        track->catching_up_until = seconds + CATCH_UP;
    }
}

static tsl_lags any_allowed(const tracker *track) {
    bool may_lead = track->rules.may_have_events || track->rules.is_listed;
    double lead = may_lead ? track->longest : LEAST_FRAME;
    tsl_span span = {-FRAMES_OF_LEEWAY * lead, FRAMES_OF_LEEWAY * track->longest + track->lost};
    return (tsl_lags){.spans = {span}, .count = 1};
}

static void close_stretch(tracker *track) {
    track->creeps += tsl_lags_distance(&track->now, &track->before) < CREEP;
    track->before = track->now;
}

/* False when nothing that the rules allow explains the value. */
static bool follow(tracker *track, double seconds, double value) {
    tsl_reference reference = {track->finest, track->rules.tolerance, track->lost > 0};
    tsl_lags left = tsl_lags_narrow(&reference, &track->now, seconds, value);
    if (left.count > 0) {
        track->events_in_a_row = 0;
    } else {
        tsl_lags allowed = any_allowed(track);
        left = tsl_lags_narrow(&reference, &allowed, seconds, value);
        if (left.count == 0 || !(left.is_held || track->rules.may_have_events)) {
            return false;
        }
        if (left.is_held) {
            track->before.count = 0;
        } else {
            close_stretch(track);
            track->events++;
            track->events_in_a_row++;
        }
    }
    track->now = left;
    return track->events_in_a_row <= MOST_EVENTS_IN_A_ROW;
}

/* Whether something that moves is replaced at about this time, as a list's first bullet is. */
static bool is_near_handover(const tracker *track, double seconds) {
    tsl_span allowed = any_allowed(track).spans[0];
    size_t last = tsl_cell_at(track->finest, seconds - allowed.low);
    for (size_t cell = tsl_cell_at(track->finest, seconds - allowed.high); cell <= last; cell++) {
        tsl_bend here = tsl_bend_at(track->finest, cell);
        if (here.is_jump && here.nearby > 0) {
            return true;
        }
    }
    return false;
}

/* The old one's lag and the new one's overlap, and for a frame or two it takes values that the
 * reference skipped. */
static bool is_at_handover(const tracker *track, double seconds) {
    return track->rules.may_have_events && seconds - track->last_fit <= 2.5 * track->longest &&
           is_near_handover(track, seconds);
}

/* Whether the reference came within a frame's motion of this value, at about this time. */
static bool is_near_course(const tracker *track, double seconds, double value) {
    tsl_span allowed = any_allowed(track).spans[0];
    size_t last = tsl_cell_at(track->finest, seconds - allowed.low);
    for (size_t cell = tsl_cell_at(track->finest, seconds - allowed.high); cell <= last; cell++) {
        tsl_bend here = tsl_bend_at(track->finest, cell);
        double speed = fmin(fabs(here.rise), fmin(fabs(here.before), fabs(here.after))) / TSL_CELL;
        double reach = speed * FRAMES_OF_LEEWAY * track->longest;
        if (!tsl_is_label(value) && fabs(value - track->finest->values[cell]) < reach) {
            return true;
        }
    }
    return false;
}

/* Items that are spawned at a frame's edge each have a lag of their own. So for about a frame the
 * list may hold other items than the reference ever had together, and for as long as they live
 * they may be spaced differently. The fastest display gets no such room, so that errors show. */
static bool is_reshuffled(tracker *track, double seconds, double frame, double value) {
    if (!track->rules.is_listed) {
        return false;
    }
    if (track->rules.may_have_events && !track->is_fastest && is_near_handover(track, seconds) &&
        is_near_course(track, seconds, value)) {
        track->result.has_events = true;
        track->astray = 0;
        return true;
    }
    track->astray += tsl_min(frame, LEAST_FRAME);
    return track->astray <= track->longest + 2 * LEAST_FRAME;
}

/* Once time is lost, frames end between the reference's, and steps finer than those can show values
 * that it skipped. They lie among its own, and the trace soon goes on with the lag that it had. */
static bool is_between_frames(const tracker *track, double seconds, double value) {
    if (track->rules.may_have_events || track->result.most_lag < TSL_CELL || track->lost == 0 ||
        seconds - track->last_fit > BLUR) {
        return false;
    }
    const tsl_lags *now = &track->now;
    size_t first = tsl_cell_at(track->finest, seconds - now->spans[0].high - BLUR);
    size_t last = tsl_cell_at(track->finest, seconds - now->spans[now->count - 1].low + BLUR);
    tsl_trace about = {&track->finest->seconds[first], &track->finest->values[first],
                       last - first + 1};
    tsl_span span = tsl_trace_span(&about, INFINITY);
    return value > span.low && value < span.high;
}

static void note_fit(tracker *track, double seconds, double value) {
    const tsl_lags *now = &track->now;
    double least = now->spans[now->count - 1].low;
    track->last_fit = seconds;
    track->astray = 0;
    track->result.last_lag = seconds > track->catching_up_until + SETTLE ? least : 0;
    track->result.most_lag = tsl_max(track->result.most_lag, least);
    track->result.has_events |= now->spans[0].high < -CREEP;
    if (now->is_held) {
        return;
    }
    static const tsl_lags on_time = {.count = 1};
    track->result.has_events |= tsl_lags_distance(now, &on_time) > CREEP;
    double tick = round(seconds / TSL_CELL);
    if (fabs(seconds / TSL_CELL - tick) < 1e-6) {
        double expected = track->finest->values[(size_t)tick];
        track->result.is_stepped &= fabs(value - expected) <= track->rules.tolerance;
    }
}

/* If `is_late`, each value is taken to be from the frame before, as a copy made too early is. */
static tsl_retiming track_trace(const tsl_trace *trace, const tsl_trace *finest,
                                tsl_retime_rules rules, bool is_late) {
    tracker track = {.finest = finest, .rules = rules, .now.count = 1, .longest = LEAST_FRAME};
    track.result.is_stepped = true;
    track.is_fastest = tsl_trace_frames(trace).high < 3 * TSL_CELL;
    double end = finest->seconds[finest->count - 1];
    for (size_t i = 1; i < trace->count; i++) {
        size_t frame = is_late && i > 1 ? i - 1 : i;
        double seconds = is_late ? trace->seconds[i - 1] + TSL_CELL : trace->seconds[i];
        double length = trace->seconds[frame] - trace->seconds[frame - 1];
        allow_for(&track, seconds, length);
        /* A lead near the end reaches past what the reference knows. */
        if (seconds - tsl_min(0, track.now.spans[track.now.count - 1].low) > end + 1e-9) {
            break;
        }
        if (follow(&track, seconds, trace->values[i])) {
            note_fit(&track, seconds, trace->values[i]);
            continue;
        }
        if (seconds > track.catching_up_until && !is_at_handover(&track, seconds) &&
            !is_between_frames(&track, seconds, trace->values[i]) &&
            !is_reshuffled(&track, seconds, length, trace->values[i])) {
            return track.result;
        }
    }
    close_stretch(&track);
    track.result.has_events |= is_late;
    track.result.fits = track.lost > 0 || 2 * track.creeps <= track.events + 1;
    return track.result;
}

tsl_retiming tsl_retime(const tsl_trace *trace, const tsl_trace *finest, tsl_retime_rules rules) {
    /* Allowing for lost time widens every search, so see first whether any is lost. */
    if (rules.may_lose_time && tsl_trace_frames(trace).high <= 2 * TSL_TIGHTEST_CAP) {
        tsl_retime_rules strict = rules;
        strict.may_lose_time = false;
        tsl_retiming fit = track_trace(trace, finest, strict, false);
        if (fit.fits) {
            return fit;
        }
    }
    tsl_retiming on_time = track_trace(trace, finest, rules, false);
    return on_time.fits ? on_time : track_trace(trace, finest, rules, true);
}
