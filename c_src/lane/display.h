/*
 * A display says when frames end and what its clock reads at those moments.
 *
 * Its timeline is true time with hidden gaps left out, so every lane of an experiment shares one.
 * Work is virtual: it lengthens a frame without taking any time, so it repeats exactly.
 */
#ifndef TSL_DISPLAY_H
#define TSL_DISPLAY_H

#include "base/list.h"
#include "base/numeric.h"
#include "tables/settings.h"

/* The longest frame, hitch or hidden gap: an hour. */
#define TSL_LONGEST_FRAME_MS 3600000.0

typedef struct {
    double measured; /* seconds since the last frame by the clock, any hidden gap included */
    double stamp_ms; /* the clock's reading */
    double hidden;   /* seconds of that gap */
} tsl_frame;

typedef struct {
    const tsl_settings *settings;
    tsl_list recording_ms;  /* frame lengths; a screen's grows as it runs */
    tsl_list interruptions; /* {seconds, tsl_event_kind, ms} in order of time */

    double seconds, stamp_ms;
    double hidden_total, clock_jump_total;
    double grid_start, grid_refreshes; /* evenly spaced frames are counted, not summed */
    double trouble_at;                 /* when the settings' own trouble is next due */
    double live_ms;                    /* a screen's latest real frame; negative if none */
    bool has_fresh_frame, has_had_trouble, has_ended;
    uint32_t frames;
    size_t next_interruption;
} tsl_display;

/* Back to time zero, with the recording and interruptions kept. */
void tsl_display_restart(tsl_display *display);
void tsl_display_free(tsl_display *display);

/* Tells a screen how long the real frame that has just ended was. */
void tsl_display_offer(tsl_display *display, double length_ms);

/* Takes the next frame, which lasts at least `work` seconds, if it ends by `until`. */
bool tsl_display_take(tsl_display *display, double work, double until, tsl_frame *frame);

/* Whether every frame that has no trouble lasts one refresh and is measured exactly. */
bool tsl_display_is_even(const tsl_display *display);

/* How many frames of an even display come and go well before `until`, trouble and the end. */
double tsl_display_calm_frames(const tsl_display *display, double until);

/* Takes that many of them, or fewer, at once. */
void tsl_display_skip(tsl_display *display, double frames);

#endif
