#include "lane/setup.h"

#include "lane/loop.h"
#include "scenes/scene.h"

#include <math.h>

/* The limits on a run. Each is a few seconds of work: for one body, and for a crowd. */
static const double MOST_STEPS = 1e8;
static const double MOST_BODY_STEPS = 2e10;

/* A real screen's rate is not known beforehand, so the limits assume this one. */
static const double FASTEST_SCREEN_FPS = 500;

enum { REAL = 0, WHOLE = 1, LIMIT = 2, WHOLE_LIMIT = WHOLE | LIMIT };

typedef struct {
    int kind;
    double min, max, initial;
} param_range;

#define AS_ONE(constant, key, label) 1,
static const param_range ranges[TSL_PARAM_COUNT] = {
    {WHOLE, 0, TSL_SCENE_COUNT - 1, 0},
#define NUMBER(name, kind, min, max, initial, ...) {kind, min, max, initial},
#define CHOICE(name, options, initial, ...)                                                        \
    {WHOLE, 0, sizeof(char[]){options(AS_ONE)} - 1, initial},
#include "tables/params.def"
};

tsl_settings tsl_settings_default(tsl_scene_id scene) {
    tsl_settings settings;
    for (int param = 0; param < TSL_PARAM_COUNT; param++) {
        settings.values[param] = ranges[param].initial;
    }
    settings.scene = scene;
    if (tsl_scenes[scene]->change_defaults) {
        tsl_scenes[scene]->change_defaults(&settings);
    }
    return settings;
}

static bool in_range(const param_range *range, double value) {
    if (value == INFINITY) {
        return range->kind & LIMIT;
    }
    return value >= range->min && value <= range->max &&
           (!(range->kind & WHOLE) || value == floor(value));
}

static double most_frames(const tsl_settings *settings, size_t recorded_frames) {
    if (settings->display == TSL_RECORDED) {
        return (double)recorded_frames;
    }
    double fps = settings->display == TSL_SCREEN ? FASTEST_SCREEN_FPS : settings->fps;
    return ceil(settings->seconds * fps);
}

static tsl_fault check_work(const tsl_settings *settings, double frames) {
    double steps = frames;
    if (tsl_loop_has_fixed_step((tsl_loop_kind)settings->loop)) {
        double leaps_ms = settings->hide_ms + fabs(settings->clock_jump_ms) +
                          settings->lateness_ms + settings->clock_tick_ms;
        steps = ceil((settings->seconds + leaps_ms / 1000) * settings->step_hz);
    }
    if (frames > MOST_STEPS || steps > MOST_STEPS) {
        return tsl_fault_of(TSL_TOO_MANY_STEPS, frames > steps ? frames : steps, MOST_STEPS);
    }
    if (steps * settings->bodies > MOST_BODY_STEPS) {
        return tsl_fault_of(TSL_TOO_MUCH_WORK, steps * settings->bodies, MOST_BODY_STEPS);
    }
    return TSL_FINE;
}

tsl_fault tsl_settings_check(const tsl_settings *settings, size_t recorded_frames) {
    for (int param = 0; param < TSL_PARAM_COUNT; param++) {
        if (!in_range(&ranges[param], settings->values[param])) {
            return (tsl_fault){TSL_OUT_OF_RANGE, param, settings->values[param], 0};
        }
    }
    if (settings->bodies > 1 && !(tsl_scenes[(int)settings->scene]->uses & TSL_USES(bodies))) {
        return tsl_fault_of(TSL_ONE_BODY_ONLY, settings->bodies, 1);
    }
    return check_work(settings, most_frames(settings, recorded_frames));
}
