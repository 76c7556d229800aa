#include "lane/display.h"

#include <math.h>

/* Two times within this many seconds are the same instant, rounded differently. */
static const double INSTANT = 1e-9;

/* The host's time and the sum of a real screen's frames never quite agree. So a real frame is taken
 * even if this share of it is still to come: up to 12.5 ms early at 60 fps. Otherwise noise would
 * give the lane no frame on one refresh and two on the next. */
static const double LIVE_SLACK = 0.75;

enum { JITTER, MISSED, LATENESS, DRAWS_A_FRAME };

/* A frame that has been worked out but not yet taken. */
typedef struct {
    double length, end;
    double refreshes; /* how many whole refreshes it lasts; 0 for any other length */
    double hidden, clock_jump;
    double trouble_at;
    size_t next_interruption;
} candidate;

TSL_INLINE double draw(const tsl_display *display, uint32_t what) {
    return tsl_random(~(uint32_t)display->settings->seed, display->frames * DRAWS_A_FRAME + what);
}

static bool has_perfect_clock(const tsl_settings *settings) {
    return settings->clock_tick_ms == 0 && settings->lateness_ms == 0;
}

static double read_clock_ms(const tsl_display *display) {
    const tsl_settings *settings = display->settings;
    double passed = display->seconds + display->hidden_total + display->clock_jump_total;
    double ms = settings->phase_ms + 1000 * passed;
    if (settings->lateness_ms > 0) {
        ms += settings->lateness_ms * draw(display, LATENESS);
    }
    double tick = settings->clock_tick_ms;
    return tick > INSTANT ? floor(ms / tick + INSTANT) * tick : ms;
}

void tsl_display_restart(tsl_display *display) {
    const tsl_settings *settings = display->settings;
    bool has_trouble =
        settings->hitch_ms > 0 || settings->hide_ms > 0 || settings->clock_jump_ms != 0;
    *display = (tsl_display){
        .settings = settings,
        .recording_ms = display->recording_ms,
        .interruptions = display->interruptions,
        .trouble_at = has_trouble ? settings->trouble_at : INFINITY,
        .live_ms = -1,
    };
    display->stamp_ms = read_clock_ms(display);
}

void tsl_display_free(tsl_display *display) {
    tsl_list_free(&display->recording_ms);
    tsl_list_free(&display->interruptions);
}

void tsl_display_offer(tsl_display *display, double length_ms) {
    display->live_ms = length_ms >= 0 ? tsl_min(length_ms, TSL_LONGEST_FRAME_MS) : -1;
    display->has_fresh_frame = true;
}

static bool is_live(const tsl_display *display) {
    return display->settings->display == TSL_SCREEN &&
           display->frames == display->recording_ms.count;
}

TSL_INLINE void lengthen(const tsl_display *display, candidate *next, double length) {
    next->length = length;
    next->end = display->seconds + length;
    next->refreshes = 0;
}

static candidate undisturbed(const tsl_display *display) {
    const tsl_settings *settings = display->settings;
    candidate next = {.trouble_at = display->trouble_at,
                      .next_interruption = display->next_interruption};
    if (settings->display != TSL_MODELLED) {
        double ms =
            is_live(display) ? display->live_ms : display->recording_ms.items[display->frames];
        lengthen(display, &next, ms / 1000);
        return next;
    }
    next.refreshes = settings->missed > 0 && draw(display, MISSED) < settings->missed ? 2 : 1;
    next.length = next.refreshes / settings->fps;
    next.end = display->grid_start + (display->grid_refreshes + next.refreshes) / settings->fps;
    if (settings->jitter_ms > 0) {
        lengthen(display, &next, next.length + settings->jitter_ms / 1000 * draw(display, JITTER));
    }
    return next;
}

/* Adds the hitch, hidden gap and clock jump from the settings to the frame during which they are
 * due. Only the hitch can come again. */
static void add_set_trouble(const tsl_display *display, candidate *next) {
    const tsl_settings *settings = display->settings;
    if (next->trouble_at > next->end - INSTANT) {
        return;
    }
    if (!display->has_had_trouble) {
        next->hidden = settings->hide_ms / 1000;
        next->clock_jump = settings->clock_jump_ms / 1000;
    }
    if (settings->hitch_ms > 0) {
        lengthen(display, next, next->length + settings->hitch_ms / 1000);
    }
    double repeats =
        floor((next->end - settings->trouble_at) / settings->hitch_every + INSTANT) + 1;
    next->trouble_at = settings->trouble_at + repeats * settings->hitch_every;
}

static void add_interruptions(const tsl_display *display, candidate *next) {
    for (; next->next_interruption < display->interruptions.count;
         next->next_interruption += TSL_INTERRUPTION_LENGTH) {
        const double *event = &display->interruptions.items[next->next_interruption];
        if (event[0] > next->end - INSTANT) {
            return;
        }
        if (event[1] == TSL_EVENT_HITCH) {
            lengthen(display, next, next->length + event[2] / 1000);
        } else {
            next->hidden += event[2] / 1000;
        }
    }
}

static bool is_due(tsl_display *display, const candidate *next, double until) {
    if (!is_live(display)) {
        return next->end <= until + INSTANT;
    }
    double live_ms = display->live_ms;
    bool is_fresh = display->has_fresh_frame;
    /* When a page seeks ahead, the latest real frame is repeated to fill the time. A frame under 1
     * ms is not repeated: at 0 ms the lane would never get there. */
    if (live_ms < (is_fresh ? 0 : 1) ||
        next->end - is_fresh * LIVE_SLACK * live_ms / 1000 > until + INSTANT) {
        return false;
    }
    display->has_fresh_frame = false;
    return tsl_list_append(&display->recording_ms, &live_ms, 1);
}

static tsl_frame take(tsl_display *display, const candidate *next) {
    const tsl_settings *settings = display->settings;
    display->frames++;
    display->seconds = next->end;
    display->grid_start = next->refreshes > 0 ? display->grid_start : next->end;
    display->grid_refreshes = next->refreshes > 0 ? display->grid_refreshes + next->refreshes : 0;
    display->has_had_trouble |= next->trouble_at != display->trouble_at;
    display->trouble_at = next->trouble_at;
    display->next_interruption = next->next_interruption;
    display->hidden_total += next->hidden;
    display->clock_jump_total += next->clock_jump;
    display->has_ended =
        next->end == settings->seconds ||
        (settings->display == TSL_RECORDED && display->frames == display->recording_ms.count);

    double stamp_before_ms = display->stamp_ms;
    display->stamp_ms = read_clock_ms(display);
    /* A timestamp that was read late must not make the next one look earlier. Only the
     * clock_jump_ms setting may turn the clock back. */
    if (next->clock_jump >= 0) {
        display->stamp_ms = tsl_max(display->stamp_ms, stamp_before_ms);
    }
    /* A perfect clock reports the frame's own length. The difference of two timestamps would be off
     * in its last digits, and 1/60 s would not stay 1/60 s. */
    double measured = has_perfect_clock(settings) ? next->length + next->hidden + next->clock_jump
                                                  : (display->stamp_ms - stamp_before_ms) / 1000;
    return (tsl_frame){measured, display->stamp_ms, next->hidden};
}

bool tsl_display_take(tsl_display *display, double work, double until, tsl_frame *frame) {
    candidate next = undisturbed(display);
    if (work > next.length) {
        lengthen(display, &next, work);
    }
    add_set_trouble(display, &next);
    add_interruptions(display, &next);
    double end_of_run = display->settings->seconds;
    if (next.end > end_of_run - INSTANT) {
        next.length = next.end > end_of_run + INSTANT ? end_of_run - display->seconds : next.length;
        next.end = end_of_run;
    }
    if (!is_due(display, &next, until)) {
        return false;
    }
    *frame = take(display, &next);
    return true;
}

bool tsl_display_is_even(const tsl_display *display) {
    const tsl_settings *settings = display->settings;
    return settings->display == TSL_MODELLED && settings->jitter_ms == 0 && settings->missed == 0 &&
           has_perfect_clock(settings) && settings->step_cost_ms == 0 &&
           settings->render_cost_ms / 1000 <= 1 / settings->fps;
}

double tsl_display_calm_frames(const tsl_display *display, double until) {
    double calm_until = tsl_min(tsl_min(display->settings->seconds, display->trouble_at), until);
    if (display->next_interruption < display->interruptions.count) {
        calm_until = tsl_min(calm_until, display->interruptions.items[display->next_interruption]);
    }
    return floor((calm_until - display->grid_start) * display->settings->fps) -
           display->grid_refreshes - 1;
}

void tsl_display_skip(tsl_display *display, double frames) {
    display->frames += (uint32_t)frames;
    display->grid_refreshes += frames;
    display->seconds = display->grid_start + display->grid_refreshes / display->settings->fps;
    display->stamp_ms = read_clock_ms(display);
}
