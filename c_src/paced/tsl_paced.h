/* tsl_paced: a fixed-step game loop that is smooth on a noisy clock and accounts for all time.
 *
 * Copy this header and tsl_paced.c (C17) into a C or C++ project. They allocate nothing, read no
 * clock and keep no global state. MIT licence.
 *
 *     tsl_paced loop;
 *     tsl_paced_init(&loop, tsl_paced_defaults());
 *     while (running) {
 *         tsl_paced_plan plan = tsl_paced_frame(&loop, now_ms());
 *         for (int32_t i = 0; i < plan.steps; i++) {
 *             previous = current;
 *             update(&current, 1.0 / 60);
 *         }
 *         draw(blend(previous, current, plan.alpha));
 *     }
 *
 * Smoothing. A display refreshes evenly, but its timestamps are rounded and late. The loop fits a
 * grid of refreshes to them and advances by whole refreshes, so a missed frame counts in full and
 * noise does not count at all. It uses the timestamps as they are until the grid has proved itself,
 * just after a frame that is off the grid, and whenever frames really differ in length: variable
 * refresh, or a 60 fps game on a 144 Hz display.
 *
 * Rhythm. Near a whole number of steps a frame, or frames a step, the loop holds that rhythm from
 * the first frame, until the difference outgrows the noise.
 *
 * The ledger. Smoothing borrows time and never loses it. The loan is `gained_ms`: about the size of
 * the noise, and never more than 10 ms plus one tick of the clock (at the greatest time scale
 * used). Time is discarded only by the two limits, and each plan says how much.
 *
 * Bad timestamps. One that is not finite, is beyond 1e15, or goes back plans no steps. If the clock
 * carries on from the earlier time, so does the loop. One that repeats is a frame of no length,
 * unless the clock is too coarse to tell frames apart: then it is a real frame and may step.
 *
 * Input. Queue each event with tsl_paced_tick_at(its timestamp). In each step, take from the head
 * of the queue the events whose tick has come, and in a frame's last step take all that are left.
 * For lockstep, set `lockstep_input` and leave those for their own tick: each then lands in the
 * same tick at any frame rate, but up to a step later.
 */
#ifndef TSL_PACED_H
#define TSL_PACED_H

#include <stdbool.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Start from tsl_paced_defaults(). INFINITY turns a limit off. */
typedef struct {
    double step_hz;      /* Steps per simulated second: 60. */
    double max_frame_ms; /* A longer frame is cut to this and the rest is dropped: 250. */
    double max_steps;    /* Steps beyond this many in one frame are dropped: no limit. */
    double render_hz;    /* The most frames a second that are worth drawing: no limit. */
    bool lockstep_input; /* Never run a tick that an input could still belong to: false. */
} tsl_paced_config;

#define TSL_PACED_ERRORS(X)                                                                        \
    X(TSL_PACED_OK, "no error")                                                                    \
    X(TSL_PACED_BAD_STEP_HZ, "stepHz must be from 0.001 to 1000000")                               \
    X(TSL_PACED_BAD_MAX_FRAME_MS, "maxFrameMs must be above 0")                                    \
    X(TSL_PACED_BAD_MAX_STEPS, "maxSteps must be a whole number above 0")                          \
    X(TSL_PACED_BAD_RENDER_HZ, "renderHz must be above 0")                                         \
    X(TSL_PACED_BAD_TIME_SCALE, "timeScale must be from 0 to 1000000")

#define TSL_PACED_CONSTANT(constant, text) constant,
typedef enum { TSL_PACED_ERRORS(TSL_PACED_CONSTANT) } tsl_paced_error;

/* What to do in one frame. */
typedef struct {
    int32_t steps;     /* Run this many fixed steps, */
    int64_t tick;      /* numbered from this one, */
    double alpha;      /* then draw this far (0 to 1) from the previous state to the newest, */
    bool render;       /* unless the render limit skips this frame. */
    double advance_ms; /* How far drawn time moved since the last draw: the dt for animation. */
    double raw_ms;     /* The time since the last timestamp, as measured; 0 across a pause. */
    double dropped_ms; /* Time that the limits discarded. */
    double hidden_ms;  /* Time that passed while paused. */
} tsl_paced_plan;

/* Where all the time went: wall = simulated + dropped + hidden + pending - gained. */
typedef struct {
    double wall_ms;      /* Passed on the timestamps, multiplied by the time scale. */
    double simulated_ms; /* Run as steps. */
    double dropped_ms;   /* Discarded by the limits. */
    double hidden_ms;    /* Passed while paused. */
    double pending_ms;   /* Drawn by alpha, and not yet run as a step. */
    double gained_ms;    /* Smoothing's lead over the timestamps, or its lag if negative. */
} tsl_paced_ledger;

#define TSL_PACED_STATES(X)                                                                        \
    X(TSL_PACED_MEASURING, "measuring")   /* Too few frames to say. */                             \
    X(TSL_PACED_STEADY, "steady")         /* Frames keep to a fixed refresh rate. */               \
    X(TSL_PACED_VARIABLE, "variable")     /* Frames come fast enough, at no fixed rate. */         \
    X(TSL_PACED_THROTTLED, "throttled")   /* Frames are slow though the game has time to spare. */ \
    X(TSL_PACED_OVERLOADED, "overloaded") /* The game's own work makes frames late. */

typedef enum { TSL_PACED_STATES(TSL_PACED_CONSTANT) } tsl_paced_state;
#undef TSL_PACED_CONSTANT

typedef struct {
    tsl_paced_state state;
    double refresh_hz;    /* The rate that frames keep to, or 0 if there is none. */
    double fps;           /* Frames a second, lately. */
    double clock_tick_ms; /* The unit of all frame lengths so far, or 0 if 1 us or less. */
    double missed_frames; /* Refreshes that passed with no frame, since the start. */
    double speed;         /* The share of time not dropped, lately: 1 is full speed. */
} tsl_paced_diagnosis;

enum { TSL_PACED_LAGS = 12, TSL_PACED_BINS = 13 };

/* Private: what tells frames that really differ in length from noise. */
typedef struct {
    double errors_ms[TSL_PACED_LAGS]; /* The latest distances from the grid, newest first. */
    double echoes[TSL_PACED_LAGS]; /* The mean of an error times that 1, 2, 3... frames before, */
    double power;                  /* and of an error times itself. */
    double length_shares[TSL_PACED_BINS]; /* The share of frames 6 ms short, 5... up to 6 long. */
    double error_shares[TSL_PACED_BINS];  /* And with errors of -3, -2.5... 3 times the noise. */
    int unexamined;                       /* Frames since the two verdicts below. */
    bool wanders, has_cadence;
} tsl_paced_pattern;

/* Private: the evenly spaced refreshes that best explain the timestamps. */
typedef struct {
    double period_ms;
    double offset_ms;   /* The last frame's refresh, less its timestamp. */
    double noise_ms;    /* The mean distance between the two. */
    double trust;       /* Evidence that the display has a fixed refresh rate at all. */
    double frames;      /* Seen since the start. */
    double fitted;      /* Frames fitted since the grid was laid, */
    double placed;      /* since it was shifted, */
    double calm;        /* and since the last one that strayed from it. */
    double span;        /* Refreshes that the last frame took, */
    double run;         /* frames in a row that took as many, */
    double run_missed;  /* the refreshes that they missed, */
    double missed;      /* and all those missed before. */
    double rounding_ms; /* How far the clock is believed to round. */
    int32_t tick_us;    /* The greatest unit that divides every frame's length. */
    bool repeats;       /* Two frames have had the same timestamp. */
    tsl_paced_pattern pattern;
} tsl_paced_grid;

/* Private: how well frames keep to a whole number of steps each, or of frames a step. */
typedef struct {
    double count;     /* The beats that the last frame took. */
    double lag_ms;    /* How much longer than their beats the latest frames took, in all. */
    double credit_ms; /* Evidence that frames keep to the beat. */
    double loan_ms;   /* What was borrowed to keep them to it. */
} tsl_paced_beat;

/* Private: running means per frame, for the diagnosis. */
typedef struct {
    double frame_ms, dropped_ms, work_ms;
    double missing, erratic; /* The shares that missed a refresh, and were far from the mean. */
    bool knows_work;
} tsl_paced_recent;

/* The fields are private. A copy of the struct is an independent loop. */
typedef struct {
    tsl_paced_config config;
    tsl_paced_ledger ledger;
    tsl_paced_grid grid;
    tsl_paced_beat beat;
    tsl_paced_recent recent;
    double step_ms, time_scale, render_due_in_ms;
    double undrawn_ms;  /* How far shown time has moved since the last frame that was drawn. */
    double counted_ms;  /* The timestamp that time has been counted up to. */
    double previous_ms; /* The last one given, which is earlier if the clock went back. */
    int64_t tick;
    bool started, paused, resuming;
} tsl_paced;

tsl_paced_config tsl_paced_defaults(void);

/* Starts or restarts a loop. On an error it runs with the defaults. */
tsl_paced_error tsl_paced_init(tsl_paced *loop, tsl_paced_config config);
const char *tsl_paced_error_message(tsl_paced_error error);

/* Call once a frame with the time in ms since any fixed moment. The first call starts the clock. */
tsl_paced_plan tsl_paced_frame(tsl_paced *loop, double timestamp_ms);

/* All time from the last frame before a pause to the first frame after it is booked as hidden. */
void tsl_paced_pause(tsl_paced *loop);
void tsl_paced_resume(tsl_paced *loop);

/* Pauses from inside a step, so that a game stops at the same place at any frame rate. Leave out
 * the `steps_left` in the plan, and draw with an alpha of 0. Their time is returned, and is booked
 * as hidden. */
double tsl_paced_pause_early(tsl_paced *loop, int32_t steps_left);

/* 0.5 is slow motion: half as many steps, each as long as before. */
tsl_paced_error tsl_paced_set_time_scale(tsl_paced *loop, double scale);

/* The tick that holds an input's timestamp plus 2 ms, or else the first that is not yet planned. */
int64_t tsl_paced_tick_at(const tsl_paced *loop, double timestamp_ms);

/* Optional: how long this frame's steps and drawing took, to tell throttling from overload. */
void tsl_paced_report_work(tsl_paced *loop, double work_ms);

tsl_paced_ledger tsl_paced_read_ledger(const tsl_paced *loop);
tsl_paced_diagnosis tsl_paced_diagnose(const tsl_paced *loop);

#ifdef __cplusplus
}
#endif

#endif
