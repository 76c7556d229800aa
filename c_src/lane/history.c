#include "lane/history.h"

#include "base/numeric.h"

#include <float.h>
#include <math.h>
#include <stdbool.h>

/* A frame is long if it lasts this much more than usual. One missed refresh at 30 fps is not. */
static const double LONG_BY_MS = 50;

void tsl_history_restart(tsl_history *history, double run_seconds, double refresh_ms) {
    history->run_seconds = run_seconds;
    history->refresh_ms = refresh_ms;
    history->long_frame = (tsl_long_frame){0};
    history->frames = history->slices = 0;
    history->moving_frames = history->repeated_frames = 0;
    history->latest_slice = -1;
}

const tsl_reading *tsl_history_recent(const tsl_history *history, size_t age) {
    if (age >= history->frames || age >= TSL_RECENT_FRAMES) {
        return NULL;
    }
    return &history->recent[(history->frames - 1 - age) % TSL_RECENT_FRAMES];
}

/* At most DBL_MAX. Only a watched lane works this out, and it must not report infinity where an
 * unwatched one is still finite. */
static double length(double x, double y) {
    return tsl_min(DBL_MAX, y == 0 ? fabs(x) : sqrt(x * x + y * y));
}

static double updated_mean(double mean, double value, double count) {
    return mean + (value - mean) / count;
}

/* Frames before the first step have nothing to show yet, and do not count. */
static void score_smoothness(tsl_history *history, tsl_reading *now) {
    const tsl_reading *last = tsl_history_recent(history, 0);
    now->moved = now->repeated_share = now->mean_move_error = now->mean_error = now->worst_error =
        0;
    if (!last) {
        return;
    }
    double x = now->shown[0] - last->shown[0], y = now->shown[1] - last->shown[1];
    now->moved = length(x, y);
    if (last->steps == 0) {
        return;
    }
    double frames = ++history->moving_frames;
    double move_error =
        length(x - (now->exact[0] - last->exact[0]), y - (now->exact[1] - last->exact[1]));
    history->repeated_frames += now->moved == 0;
    now->repeated_share = history->repeated_frames / frames;
    now->mean_move_error = updated_mean(last->mean_move_error, move_error, frames);
    now->mean_error = updated_mean(last->mean_error, fabs(now->error), frames);
    now->worst_error = tsl_max(last->worst_error, fabs(now->error));
}

/* A frame that lost time counts as long too, but never in place of a longer one: at 20 fps a cap of
 * 33 ms cuts every frame, and the next of them would hide a hitch. */
static void note_if_long(tsl_history *history, const tsl_reading *now) {
    const tsl_reading *last = tsl_history_recent(history, 0);
    if (!last) {
        return;
    }
    double usual_ms = tsl_max(history->refresh_ms, 1000 * last->seconds / tsl_max(last->frames, 1));
    double dropped_ms = 1000 * (now->dropped_seconds - last->dropped_seconds);
    bool is_longest_cut = dropped_ms > 0 && now->frame_ms > history->long_frame.raw_ms;
    if (now->frame_ms >= usual_ms + LONG_BY_MS || is_longest_cut) {
        double hidden_ms = 1000 * (now->hidden_seconds - last->hidden_seconds);
        history->long_frame =
            (tsl_long_frame){now->frame_ms, now->used_ms, dropped_ms, hidden_ms, now->frame_steps};
    }
}

static void add_to_slice(tsl_history *history, const tsl_reading *reading) {
    double index =
        tsl_min(floor(reading->seconds / history->run_seconds * TSL_SLICES), TSL_SLICES - 1);
    bool is_new = index > history->latest_slice;
    history->slices += is_new;
    history->latest_slice = tsl_max(index, history->latest_slice);
    tsl_slice *slice = &history->slice[history->slices - 1];
    /* A field may be NaN until it first applies. Comparing with NaN is always false, so `!(a >= b)`
     * lets the first real number replace it, where `a < b` would not. */
    for (size_t field = 0; field < TSL_READING_LENGTH; field++) {
        tsl_point point = {reading->seconds, reading->values[field]};
        if (is_new || !(point.value >= slice->low[field].value)) {
            slice->low[field] = point;
        }
        if (is_new || !(point.value <= slice->high[field].value)) {
            slice->high[field] = point;
        }
    }
}

void tsl_history_add(tsl_history *history, tsl_reading *reading) {
    score_smoothness(history, reading);
    note_if_long(history, reading);
    add_to_slice(history, reading);
    history->recent[history->frames++ % TSL_RECENT_FRAMES] = *reading;
}

static size_t append_if_later(tsl_point *points, size_t count, tsl_point point) {
    if (isnan(point.value) || (count > 0 && point.seconds <= points[count - 1].seconds)) {
        return count;
    }
    points[count] = point;
    return count + 1;
}

size_t tsl_history_series(const tsl_history *history, size_t field,
                          tsl_point points[TSL_SERIES_POINTS]) {
    size_t count = 0;
    for (size_t i = 0; i < history->slices; i++) {
        tsl_point low = history->slice[i].low[field], high = history->slice[i].high[field];
        count = append_if_later(points, count, low.seconds < high.seconds ? low : high);
        count = append_if_later(points, count, low.seconds < high.seconds ? high : low);
    }
    const tsl_reading *latest = tsl_history_recent(history, 0);
    return append_if_later(points, count, (tsl_point){latest->seconds, latest->values[field]});
}
