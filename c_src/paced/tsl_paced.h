/* tsl_paced: a fixed-step game loop that is smooth on a noisy clock and accounts for all time.
 *
 * Copy this header and tsl_paced.c into a C17 or C++ project. They allocate nothing, read no clock
 * and keep no global state. MIT licence.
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
} tsl_paced_config;

#define TSL_PACED_ERRORS(X)                                                                        \
    X(TSL_PACED_OK, "no error")                                                                    \
    X(TSL_PACED_BAD_STEP_HZ, "stepHz must be from 0.001 to 1000000")                               \
    X(TSL_PACED_BAD_MAX_FRAME_MS, "maxFrameMs must be above 0")                                    \
    X(TSL_PACED_BAD_MAX_STEPS, "maxSteps must be a whole number above 0")                          \
    X(TSL_PACED_BAD_RENDER_HZ, "renderHz must be above 0")                                         \
    X(TSL_PACED_BAD_TIME_SCALE, "timeScale must be from 0 to 1000000")

#define TSL_PACED_ERROR_CODE(code, message) code,
typedef enum { TSL_PACED_ERRORS(TSL_PACED_ERROR_CODE) } tsl_paced_error;
#undef TSL_PACED_ERROR_CODE

/* What to do in one frame. */
typedef struct {
    int32_t steps;     /* Run this many fixed steps, */
    int64_t tick;      /* numbered from this one, */
    double alpha;      /* then draw this far (0 to 1) from the previous state to the newest, */
    bool render;       /* unless the render limit skips this frame. */
    double advance_ms; /* How far the drawn time moved: the dt for animation outside the steps. */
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

typedef enum {
    TSL_PACED_MEASURING,  /* Too few frames to say. */
    TSL_PACED_STEADY,     /* Frames keep to a fixed refresh rate. */
    TSL_PACED_VARIABLE,   /* Frames come fast enough, at no fixed rate. */
    TSL_PACED_THROTTLED,  /* Frames are slow though the game has time to spare. */
    TSL_PACED_OVERLOADED, /* The game's own work makes frames late. */
} tsl_paced_state;

typedef struct {
    tsl_paced_state state;
    double refresh_hz;    /* The rate that frames keep to, or 0 if there is none. */
    double fps;           /* Frames a second, lately. */
    double clock_tick_ms; /* The timestamps' resolution, or 0 if too fine to see. */
    double missed_frames; /* Refreshes that passed with no frame, since the start. */
    double speed;         /* The share of time not dropped, lately: 1 is full speed. */
} tsl_paced_diagnosis;

/* The fields are private. A copy of the struct is an independent loop. */
typedef struct {
    tsl_paced_config config;
    tsl_paced_ledger ledger;
    int64_t tick;
    double last_ms, time_scale;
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

/* 0.5 is slow motion: half as many steps, each as long as before. */
tsl_paced_error tsl_paced_set_time_scale(tsl_paced *loop, double scale);

/* The tick that should see an input with this timestamp. Never one that has been planned. */
int64_t tsl_paced_tick_at(const tsl_paced *loop, double timestamp_ms);

/* Optional: how long this frame's steps and drawing took, to tell throttling from overload. */
void tsl_paced_report_work(tsl_paced *loop, double work_ms);

tsl_paced_ledger tsl_paced_read_ledger(const tsl_paced *loop);
tsl_paced_diagnosis tsl_paced_diagnose(const tsl_paced *loop);

#ifdef __cplusplus
}
#endif

#endif
