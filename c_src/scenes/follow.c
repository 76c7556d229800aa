/* A camera easing towards its target. The position is the gap that is left; all three rules are
 * tuned to agree at 60 fps, as a developer on a 60 Hz screen would tune them. */
#include "scenes/scene.h"

static const double TUNED_AT_FPS = 60;

static double linear_rate(const tsl_settings *settings) {
    return (1 - settings->keep) * TUNED_AT_FPS;
}

static double decay_rate(const tsl_settings *settings) {
    return 0 - tsl_log(settings->keep) * TUNED_AT_FPS;
}

static double decay(const tsl_settings *settings, double seconds) {
    return tsl_exp(-decay_rate(settings) * seconds);
}

static double share_kept(const tsl_settings *settings, double dt) {
    if (settings->smoothing == TSL_SMOOTH_PER_FRAME) {
        return settings->keep;
    }
    if (settings->smoothing == TSL_SMOOTH_LINEAR) {
        return 1 - linear_rate(settings) * dt;
    }
    return decay(settings, dt);
}

static tsl_motion start(const tsl_settings *settings, tsl_pair variety) {
    (void)settings, (void)variety;
    return (tsl_motion){{1}, {0}};
}

static void step(tsl_stage *stage, const tsl_batch *batch) {
    double kept = share_kept(stage->settings, batch->dt);
    for (int i = 0; i < batch->steps; i++) {
        double gap = batch->motions->position[0];
        double speed = batch->dt == 0 ? 0 : (gap * kept - gap) / batch->dt;
        *batch->motions = (tsl_motion){{gap * kept}, {speed}};
    }
}

static tsl_pair exact(const tsl_stage *stage, double seconds) {
    return (tsl_pair){decay(stage->settings, tsl_max(seconds, 0))};
}

static tsl_landmarks mark(const tsl_settings *settings) {
    const double easings[] = {
        [TSL_SMOOTH_PER_FRAME] = 1 - settings->keep,
        [TSL_SMOOTH_LINEAR] = linear_rate(settings),
        [TSL_SMOOTH_EXPONENTIAL] = decay_rate(settings),
    };
    return (tsl_landmarks){.easing = easings[(int)settings->smoothing]};
}

const tsl_scene tsl_scene_follow = {
    .dimensions = 1,
    .uses = TSL_USES(smoothing) | TSL_USES(keep),
    .start = start,
    .step = step,
    .exact = exact,
    .mark = mark,
};
