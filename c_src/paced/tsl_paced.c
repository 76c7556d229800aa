#include "tsl_paced.h"

#include <math.h>

tsl_paced_config tsl_paced_defaults(void) {
    return (tsl_paced_config){60, 250, INFINITY, INFINITY};
}

static tsl_paced_error check(tsl_paced_config config) {
    if (!(config.step_hz >= 1e-3 && config.step_hz <= 1e6)) {
        return TSL_PACED_BAD_STEP_HZ;
    }
    if (!(config.max_frame_ms > 0)) {
        return TSL_PACED_BAD_MAX_FRAME_MS;
    }
    if (!(config.max_steps >= 1 && config.max_steps == floor(config.max_steps))) {
        return TSL_PACED_BAD_MAX_STEPS;
    }
    return config.render_hz > 0 ? TSL_PACED_OK : TSL_PACED_BAD_RENDER_HZ;
}

tsl_paced_error tsl_paced_init(tsl_paced *loop, tsl_paced_config config) {
    tsl_paced_error error = check(config);
    *loop = (tsl_paced){.config = error ? tsl_paced_defaults() : config, .time_scale = 1};
    return error;
}

const char *tsl_paced_error_message(tsl_paced_error error) {
#define MESSAGE(code, message) message,
    static const char *const messages[] = {TSL_PACED_ERRORS(MESSAGE)};
    return messages[error];
}

tsl_paced_plan tsl_paced_frame(tsl_paced *loop, double timestamp_ms) {
    tsl_paced_ledger *ledger = &loop->ledger;
    double step_ms = 1000 / loop->config.step_hz;
    tsl_paced_plan plan = {.tick = loop->tick, .render = true};
    if (isfinite(timestamp_ms)) {
        double raw_ms = loop->started ? fmax(0, timestamp_ms - loop->last_ms) : 0;
        *(loop->paused || loop->resuming ? &plan.hidden_ms : &plan.raw_ms) = raw_ms;
        loop->last_ms = timestamp_ms;
        loop->started = true;
        loop->resuming = false;
    }
    double kept_ms = fmin(plan.raw_ms, loop->config.max_frame_ms) * loop->time_scale;
    double due = floor((ledger->pending_ms + kept_ms) / step_ms + 1e-6);
    plan.steps = (int32_t)fmin(fmin(due, loop->config.max_steps), INT32_MAX);
    plan.advance_ms = kept_ms - (due - plan.steps) * step_ms;
    plan.dropped_ms = plan.raw_ms * loop->time_scale - plan.advance_ms;
    loop->tick += plan.steps;
    ledger->wall_ms += (plan.raw_ms + plan.hidden_ms) * loop->time_scale;
    ledger->simulated_ms = (double)loop->tick * step_ms;
    ledger->dropped_ms += plan.dropped_ms;
    ledger->hidden_ms += plan.hidden_ms * loop->time_scale;
    ledger->pending_ms += kept_ms - due * step_ms;
    plan.alpha = fmax(0, ledger->pending_ms / step_ms);
    return plan;
}

void tsl_paced_pause(tsl_paced *loop) {
    loop->paused = true;
}

void tsl_paced_resume(tsl_paced *loop) {
    loop->resuming |= loop->paused;
    loop->paused = false;
}

tsl_paced_error tsl_paced_set_time_scale(tsl_paced *loop, double scale) {
    if (!(scale >= 0 && scale <= 1e6)) {
        return TSL_PACED_BAD_TIME_SCALE;
    }
    loop->time_scale = scale;
    return TSL_PACED_OK;
}

int64_t tsl_paced_tick_at(const tsl_paced *loop, double timestamp_ms) {
    (void)timestamp_ms;
    return loop->tick;
}

void tsl_paced_report_work(tsl_paced *loop, double work_ms) {
    (void)loop;
    (void)work_ms;
}

tsl_paced_ledger tsl_paced_read_ledger(const tsl_paced *loop) {
    return loop->ledger;
}

tsl_paced_diagnosis tsl_paced_diagnose(const tsl_paced *loop) {
    (void)loop;
    return (tsl_paced_diagnosis){.state = TSL_PACED_MEASURING, .speed = 1};
}
