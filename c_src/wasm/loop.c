/* The paced loop for web/loop/clock.ts. There is one loop here, and each clock copies its own state
 * into it, so there is nothing to free. */
#include "wasm/loop.def"
#include "paced/tsl_paced.h"
#include "wasm/export.h"
#include "wasm/record.h"

static tsl_paced loop;

TSL_EXPORT tsl_paced *loop_state(void) {
    return &loop;
}

TSL_EXPORT size_t loop_state_size(void) {
    return sizeof loop;
}

/* Bit i of `given` is set when the caller chose argument i. The others keep their defaults. */
TSL_EXPORT tsl_paced_error loop_init(int given, double step_hz, double max_frame_ms,
                                     double max_steps, double render_hz, bool lockstep_input) {
    tsl_paced_config config = tsl_paced_defaults();
    config.step_hz = given & 1 ? step_hz : config.step_hz;
    config.max_frame_ms = given & 2 ? max_frame_ms : config.max_frame_ms;
    config.max_steps = given & 4 ? max_steps : config.max_steps;
    config.render_hz = given & 8 ? render_hz : config.render_hz;
    config.lockstep_input = lockstep_input;
    return tsl_paced_init(&loop, config);
}

TSL_EXPORT double loop_step_hz(void) {
    return loop.config.step_hz;
}

TSL_EXPORT const double *loop_frame(double timestamp_ms) {
    TSL_RETURN_RECORD(PLAN, tsl_paced_frame(&loop, timestamp_ms));
}

TSL_EXPORT void loop_pause(void) {
    tsl_paced_pause(&loop);
}

TSL_EXPORT double loop_pause_early(int32_t steps_left) {
    return tsl_paced_pause_early(&loop, steps_left);
}

TSL_EXPORT void loop_resume(void) {
    tsl_paced_resume(&loop);
}

TSL_EXPORT tsl_paced_error loop_set_time_scale(double scale) {
    return tsl_paced_set_time_scale(&loop, scale);
}

TSL_EXPORT double loop_tick_at(double timestamp_ms) {
    return (double)tsl_paced_tick_at(&loop, timestamp_ms);
}

TSL_EXPORT void loop_report_work(double work_ms) {
    tsl_paced_report_work(&loop, work_ms);
}

TSL_EXPORT const double *loop_ledger(void) {
    TSL_RETURN_RECORD(LEDGER, tsl_paced_read_ledger(&loop));
}

TSL_EXPORT const double *loop_diagnose(void) {
    TSL_RETURN_RECORD(DIAGNOSIS, tsl_paced_diagnose(&loop));
}
