#include "lane/loop.h"

#include <math.h>

tsl_plan tsl_loop_start(tsl_loop *loop, const tsl_settings *settings, double first_stamp_ms) {
    *loop = (tsl_loop){
        .settings = settings, .kind = (tsl_loop_kind)settings->loop, .step = 1 / settings->step_hz};
    if (loop->kind == TSL_LOOP_PACED) {
        tsl_paced_config config = tsl_paced_defaults();
        config.step_hz = settings->step_hz;
        config.max_frame_ms = settings->max_frame_ms;
        config.max_steps = settings->max_steps;
        tsl_paced_init(&loop->paced, config);
        tsl_paced_frame(&loop->paced, first_stamp_ms);
    }
    return (tsl_plan){.alpha = tsl_loop_has_fixed_step(loop->kind) ? 0 : NAN};
}

static tsl_plan one_step(double dt) {
    return (tsl_plan){.steps = 1, .dt = dt, .alpha = NAN, .used = dt};
}

static double cap(tsl_loop *loop, double elapsed, double limit_ms) {
    double kept = tsl_min(elapsed, limit_ms / 1000);
    loop->dropped += elapsed - kept;
    return kept;
}

/* The textbook loop, rounding and all: at 144 fps, ten seconds come to 599 steps. */
static tsl_plan accumulate(tsl_loop *loop, double elapsed) {
    tsl_plan plan = {.dt = loop->step, .used = cap(loop, elapsed, loop->settings->max_frame_ms)};
    loop->pending += plan.used;
    while (loop->pending >= loop->step) {
        loop->pending -= loop->step;
        if (plan.steps < loop->settings->max_steps) {
            plan.steps++;
        } else {
            loop->dropped += loop->step;
            plan.used -= loop->step;
        }
    }
    plan.alpha = loop->pending / loop->step;
    return plan;
}

static tsl_plan pace(tsl_loop *loop, double stamp_ms) {
    tsl_paced_plan plan = tsl_paced_frame(&loop->paced, stamp_ms - 1000 * loop->hidden);
    tsl_paced_ledger ledger = tsl_paced_read_ledger(&loop->paced);
    loop->dropped = ledger.dropped_ms / 1000;
    loop->pending = ledger.pending_ms / 1000;
    /* When the clock is set back by 2 s, the lane's wall time goes back too, but the paced loop
     * ignores it. The game is then 2 s ahead of the clock, which the ledger books as gained. A
     * difference under a microsecond is only rounding. */
    double refused = ledger.wall_ms / 1000 - (loop->wall.total - loop->hidden);
    loop->refused = fabs(refused) > 1e-6 ? refused : 0;
    loop->gained = ledger.gained_ms / 1000 + loop->refused;
    return (tsl_plan){plan.steps, loop->step, plan.alpha, plan.advance_ms / 1000};
}

TSL_INLINE tsl_plan plan_for(tsl_loop *loop, double elapsed, double stamp_ms) {
    switch (loop->kind) {
    case TSL_LOOP_PER_FRAME:
        loop->gained += loop->step - elapsed;
        return one_step(loop->step);
    case TSL_LOOP_CAPPED:
        return one_step(cap(loop, elapsed, loop->settings->dt_cap_ms));
    case TSL_LOOP_ACCUMULATOR:
        return accumulate(loop, elapsed);
    case TSL_LOOP_PACED:
        return pace(loop, stamp_ms);
    case TSL_LOOP_VARIABLE:
        break;
    }
    return one_step(elapsed);
}

void tsl_loop_plan(tsl_loop *loop, const tsl_frame *frame, tsl_plan *plan) {
    double elapsed = frame->measured;
    tsl_sum_add(&loop->wall, elapsed);
    if (frame->hidden > 0 && loop->settings->when_hidden == TSL_HIDDEN_PAUSE) {
        double paused = tsl_clamp(elapsed, 0, frame->hidden);
        loop->hidden += paused;
        elapsed -= paused;
    }
    *plan = plan_for(loop, elapsed, frame->stamp_ms);
}
