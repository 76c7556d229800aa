/* The paced loop for web/loop/clock.ts. Each clock has an instance of this module to itself, so
 * there is nothing to free. Records cross as float64 arrays, in the order written here. */
#include "paced/tsl_paced.h"
#include "wasm/export.h"

#include <string.h>

static tsl_paced loop;
static double record[8];

#define RETURN_RECORD(...)                                                                         \
    const double values[] = {__VA_ARGS__};                                                         \
    _Static_assert(sizeof values <= sizeof record, "the record is too small");                     \
    return memcpy(record, values, sizeof values)

static const char *message_or_null(tsl_paced_error error) {
    return error ? tsl_paced_error_message(error) : NULL;
}

/* Bit i of `given` is set when the caller chose argument i. The others keep their defaults. */
TSL_EXPORT const char *loop_init(int given, double step_hz, double max_frame_ms, double max_steps,
                                 double render_hz) {
    tsl_paced_config config = tsl_paced_defaults();
    config.step_hz = given & 1 ? step_hz : config.step_hz;
    config.max_frame_ms = given & 2 ? max_frame_ms : config.max_frame_ms;
    config.max_steps = given & 4 ? max_steps : config.max_steps;
    config.render_hz = given & 8 ? render_hz : config.render_hz;
    return message_or_null(tsl_paced_init(&loop, config));
}

TSL_EXPORT double loop_step_hz(void) {
    return loop.config.step_hz;
}

TSL_EXPORT const double *loop_frame(double timestamp_ms) {
    tsl_paced_plan plan = tsl_paced_frame(&loop, timestamp_ms);
    RETURN_RECORD(plan.steps, (double)plan.tick, plan.alpha, plan.render, plan.advance_ms,
                  plan.raw_ms, plan.dropped_ms, plan.hidden_ms);
}

TSL_EXPORT void loop_pause(void) {
    tsl_paced_pause(&loop);
}

TSL_EXPORT void loop_resume(void) {
    tsl_paced_resume(&loop);
}

TSL_EXPORT const char *loop_set_time_scale(double scale) {
    return message_or_null(tsl_paced_set_time_scale(&loop, scale));
}

TSL_EXPORT double loop_tick_at(double timestamp_ms) {
    return (double)tsl_paced_tick_at(&loop, timestamp_ms);
}

TSL_EXPORT void loop_report_work(double work_ms) {
    tsl_paced_report_work(&loop, work_ms);
}

TSL_EXPORT const double *loop_ledger(void) {
    tsl_paced_ledger ledger = tsl_paced_read_ledger(&loop);
    RETURN_RECORD(ledger.wall_ms, ledger.simulated_ms, ledger.dropped_ms, ledger.hidden_ms,
                  ledger.pending_ms, ledger.gained_ms);
}

TSL_EXPORT const double *loop_diagnose(void) {
    tsl_paced_diagnosis found = tsl_paced_diagnose(&loop);
    RETURN_RECORD(found.state, found.refresh_hz, found.fps, found.clock_tick_ms,
                  found.missed_frames, found.speed);
}
