/*
 * A display says when frames end, and what its clock reads at those moments.
 *
 * Its `seconds` are true time, less any time that the tab spent hidden. Lanes with different hidden
 * gaps therefore still line up on one time axis.
 *
 * The cost of a frame's work is only a number in the settings. It makes the frame longer without
 * keeping the real processor busy, so a spiral of death repeats exactly on any machine.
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
    double hidden;   /* seconds that the tab was hidden since the last frame */
} tsl_frame;

/* An interruption is stored as three doubles: {seconds, tsl_event_kind, ms}. */
enum { TSL_INTERRUPTION_LENGTH = 3 };

typedef struct {
    const tsl_settings *settings;
    tsl_list recording_ms;  /* frame lengths; a screen's grows as it runs */
    tsl_list interruptions; /* hitches and hidden gaps that the host scheduled, in order of time */

    double seconds, stamp_ms;
    double hidden_total, clock_jump_total;
    /* A run of evenly spaced frames ends at grid_start + grid_refreshes / fps. Adding up their
     * lengths instead would gather rounding error. */
    double grid_start, grid_refreshes;
    double trouble_at; /* when the hitch, hidden gap or clock jump in the settings is next due */
    double live_ms;    /* a screen's latest real frame; negative if none */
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

/* Whether the display is "even": apart from hitches and other trouble, every frame lasts exactly
 * one refresh and the clock measures it exactly. */
bool tsl_display_is_even(const tsl_display *display);

/* How many frames an even display has before `until`, the next trouble or the end of the run,
 * whichever is first. The last of them is not counted, in case rounding has put it on the wrong
 * side. */
double tsl_display_calm_frames(const tsl_display *display, double until);

/* Moves an even display on by `frames`, which is at most tsl_display_calm_frames(). */
void tsl_display_skip(tsl_display *display, double frames);

#endif
