/*
 * A platformer's hero, as a point at the feet, in a room whose right-hand part is a ledge.
 * With nobody at the keys the hero runs to the ledge and keeps jumping at it.
 */
#include "scenes/scene.h"

#include <math.h>

/* The room is as wide as this many seconds of running, and the ledge starts half way. */
static const double ROOM_SECONDS = 2;

enum { LEFT_GROUND_AT, LEFT_GROUND_FROM, LEFT_GROUND_SPEED, PEAK };

static void change_defaults(tsl_settings *settings) {
    settings->gravity = 1500;
    settings->speed = 200;
}

/* A weightless jump has no apex, but the room still needs a size. */
static double apex(const tsl_settings *settings) {
    return settings->jump_speed * settings->jump_speed / (2 * tsl_max(settings->gravity, 1e-3));
}

static double ledge_height(const tsl_settings *settings) {
    return settings->ledge * apex(settings);
}

static double ledge_edge(const tsl_settings *settings) {
    return settings->speed * ROOM_SECONDS / 2;
}

static double ground_at(const tsl_settings *settings, double x) {
    return x > ledge_edge(settings) ? ledge_height(settings) : 0;
}

static tsl_motion start(const tsl_settings *settings, tsl_pair variety) {
    (void)variety;
    return (tsl_motion){{ledge_edge(settings) / 2, 0}, {0, 0}};
}

static unsigned keys_for_step(tsl_stage *stage, double x) {
    if (!stage->is_played) {
        double edge = ledge_edge(stage->settings);
        return x == edge ? TSL_KEY_RIGHT | TSL_KEY_JUMP : x < 1.5 * edge ? TSL_KEY_RIGHT : 0;
    }
    unsigned keys = stage->held | stage->pressed;
    stage->pressed = 0;
    return keys;
}

static void obey_keys(tsl_stage *stage, tsl_motion *hero, double now) {
    const tsl_settings *settings = stage->settings;
    unsigned keys = keys_for_step(stage, hero->position[0]);
    hero->velocity[0] = settings->speed * (!!(keys & TSL_KEY_RIGHT) - !!(keys & TSL_KEY_LEFT));
    if (hero->position[1] == ground_at(settings, hero->position[0]) && hero->velocity[1] == 0) {
        hero->velocity[1] = keys & TSL_KEY_JUMP ? settings->jump_speed : 0;
        stage->memory[LEFT_GROUND_AT] = now;
        stage->memory[LEFT_GROUND_FROM] = hero->position[1];
        stage->memory[LEFT_GROUND_SPEED] = hero->velocity[1];
    }
}

static void keep_in_room(const tsl_settings *settings, tsl_motion *hero, double from_x) {
    double edge = ledge_edge(settings);
    bool is_blocked = from_x <= edge && hero->position[1] < ledge_height(settings);
    hero->position[0] = tsl_clamp(hero->position[0], 0, is_blocked ? edge : 2 * edge);
    double ground = ground_at(settings, hero->position[0]);
    if (hero->position[1] <= ground) {
        hero->position[1] = ground;
        hero->velocity[1] = 0;
    }
}

static void step(tsl_stage *stage, const tsl_batch *batch) {
    tsl_motion *hero = batch->motions;
    tsl_pair gravity = {0, -stage->settings->gravity};
    for (int i = 0; i < batch->steps; i++) {
        double from_x = hero->position[0];
        obey_keys(stage, hero, tsl_stage_seconds(stage, batch, i));
        *hero = tsl_integrate(batch->integrator, tsl_uniform_force, gravity, *hero,
                              tsl_both(batch->dt));
        keep_in_room(stage->settings, hero, from_x);
        double risen = hero->position[1] - stage->memory[LEFT_GROUND_FROM];
        stage->memory[PEAK] = tsl_max(stage->memory[PEAK], risen);
    }
}

/* A player's moves have no closed form. So the exact answer takes the hero's own x, and only works
 * out the height: the parabola that began at the latest take-off. */
static tsl_pair exact(const tsl_stage *stage, double seconds) {
    double aloft = tsl_max(seconds - stage->memory[LEFT_GROUND_AT], 0);
    double risen =
        (stage->memory[LEFT_GROUND_SPEED] - 0.5 * stage->settings->gravity * aloft) * aloft;
    double x = stage->lead.position[0];
    return (tsl_pair){
        x, tsl_max(stage->memory[LEFT_GROUND_FROM] + risen, ground_at(stage->settings, x))};
}

static void report(const tsl_stage *stage, tsl_reading *reading) {
    reading->peak = stage->memory[PEAK];
}

static tsl_landmarks mark(const tsl_settings *settings) {
    return (tsl_landmarks){.width = 2 * ledge_edge(settings),
                           .height = apex(settings),
                           .ledge_x = ledge_edge(settings),
                           .ledge_height = ledge_height(settings)};
}

const tsl_scene tsl_scene_jump = {
    .dimensions = 2,
    .follows_player = true,
    .uses = TSL_USES(integrator) | TSL_USES(gravity) | TSL_USES(speed) | TSL_USES(jump_speed) |
            TSL_USES(ledge),
    .change_defaults = change_defaults,
    .start = start,
    .step = step,
    .exact = exact,
    .report = report,
    .mark = mark,
};
