#include "lane/measure.h"

#include <math.h>

/* A scene that starts with less energy than this has, in effect, none to divide by. */
static const double LEAST_ENERGY = 1e-100;

static tsl_presentation presentation_of(const tsl_lane *lane) {
    tsl_presentation chosen = (tsl_presentation)lane->settings.presentation;
    bool lacks_two_states = chosen == TSL_INTERPOLATE && lane->steps == 0;
    bool has_alpha = tsl_loop_has_fixed_step(lane->loop.kind) && lane->status != TSL_DIVERGED;
    return has_alpha && !lacks_two_states ? chosen : TSL_LATEST;
}

double tsl_measure_shown_lead(const tsl_lane *lane) {
    tsl_presentation presentation = presentation_of(lane);
    if (presentation == TSL_LATEST) {
        return 0;
    }
    return (lane->plan.alpha - (presentation == TSL_INTERPOLATE)) * lane->plan.dt;
}

static tsl_pair shown_position(const tsl_lane *lane) {
    tsl_motion body = lane->world.stage.lead;
    if (presentation_of(lane) == TSL_INTERPOLATE) {
        tsl_pair before = lane->world.before_last_step;
        return before + (body.position - before) * lane->plan.alpha;
    }
    return body.position + body.velocity * tsl_measure_shown_lead(lane);
}

static void put_point(const tsl_scene *scene, double point[2], tsl_pair value) {
    point[0] = value[0];
    point[1] = scene->dimensions == 2 ? value[1] : 0;
}

static double gap(const tsl_scene *scene, tsl_pair from, tsl_pair to) {
    tsl_pair between = to - from;
    return scene->dimensions == 1 ? between[0]
                                  : sqrt(between[0] * between[0] + between[1] * between[1]);
}

static double energy_ratio(const tsl_world *world) {
    const tsl_scene *scene = world->scene;
    const tsl_settings *settings = world->stage.settings;
    if (!scene->energy) {
        return NAN;
    }
    double at_start = scene->energy(settings, scene->start(settings, tsl_both(0)));
    return at_start > LEAST_ENERGY ? scene->energy(settings, world->stage.lead) / at_start : NAN;
}

static void measure_body(const tsl_lane *lane, tsl_reading *reading) {
    const tsl_scene *scene = lane->world.scene;
    const tsl_stage *stage = &lane->world.stage;
    double game_seconds = reading->simulated_seconds + reading->pending_seconds;
    tsl_pair exact = scene->exact(stage, scene->follows_player ? game_seconds : reading->seconds);
    tsl_pair shown = shown_position(lane);
    put_point(scene, reading->position, stage->lead.position);
    put_point(scene, reading->velocity, stage->lead.velocity);
    put_point(scene, reading->shown, shown);
    put_point(scene, reading->exact, exact);
    reading->drift = gap(scene, exact, shown);
    if (reading->shown_seconds != reading->seconds) {
        exact = scene->exact(stage, tsl_max(reading->shown_seconds, 0));
    }
    reading->error = gap(scene, exact, shown);
    reading->energy_ratio = energy_ratio(&lane->world);
    if (scene->report) {
        scene->report(stage, reading);
    }
}

static void measure_time(const tsl_lane *lane, tsl_reading *reading) {
    const tsl_loop *loop = &lane->loop;
    reading->seconds = lane->display.seconds;
    reading->frames = lane->display.frames;
    reading->steps = lane->steps;
    reading->frame_ms = 1000 * lane->frame.measured;
    reading->used_ms = 1000 * lane->plan.used;
    reading->frame_steps = lane->plan.steps;
    reading->alpha = lane->plan.alpha;
    reading->wall_seconds = loop->wall.total;
    reading->simulated_seconds = lane->world.stage.simulated.total;
    reading->dropped_seconds = loop->dropped;
    reading->hidden_seconds = loop->hidden;
    reading->pending_seconds = loop->pending;
    reading->gained_seconds = loop->gained;
    reading->shown_seconds = reading->simulated_seconds + tsl_measure_shown_lead(lane);
    double unpaused = loop->wall.total - loop->hidden;
    reading->game_speed = unpaused > 1e-9 ? 1 + (loop->gained - loop->dropped) / unpaused : 1;
}

tsl_reading tsl_measure(const tsl_lane *lane) {
    tsl_reading reading;
    for (int field = 0; field < TSL_READING_LENGTH; field++) {
        reading.values[field] = NAN;
    }
    reading.status = lane->status;
    measure_time(lane, &reading);
    measure_body(lane, &reading);
    return reading;
}

bool tsl_measure_is_finite(const tsl_lane *lane) {
    tsl_reading reading = tsl_measure(lane);
    for (int field = 0; field < TSL_READING_LENGTH; field++) {
        if (isinf(reading.values[field])) {
            return false;
        }
    }
    /* In other fields NaN only means "does not apply". The drift is worked out from the position,
     * so it is NaN only if the state has gone wrong. */
    return !isnan(reading.drift);
}
