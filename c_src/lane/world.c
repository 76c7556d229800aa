#include "lane/world.h"

#include "base/hash.h"

#include <stdlib.h>

enum { MOST_OWED_STEPS = 1 << 20 };

static size_t axis_count(const tsl_world *world) {
    return (size_t)world->stage.settings->bodies * (size_t)world->scene->dimensions;
}

bool tsl_world_init(tsl_world *world, const tsl_settings *settings) {
    *world = (tsl_world){.scene = tsl_scenes[(int)settings->scene], .stage.settings = settings};
    world->crowd.integrator = (tsl_integrator)settings->integrator;
    world->crowd.count = (axis_count(world) - 1) / 2;
    if (world->crowd.count > 0) {
        world->crowd.motions = aligned_alloc(64, (world->crowd.count + 1) / 2 * 64);
    }
    return world->crowd.count == 0 || world->crowd.motions;
}

void tsl_world_free(tsl_world *world) {
    free(world->crowd.motions);
}

TSL_INLINE tsl_motion start_body(const tsl_world *world, uint32_t body) {
    const tsl_settings *settings = world->stage.settings;
    uint32_t seed = (uint32_t)settings->seed;
    tsl_pair variety = {tsl_random(seed, 2 * body), tsl_random(seed, 2 * body + 1)};
    return world->scene->start(settings,
                               body == 0 || body >= settings->bodies ? tsl_both(0) : variety);
}

/* A motion holds one 2-D body or two 1-D bodies. With an odd number of those, the spare half of the
 * last motion holds a copy of body 0, which is never hashed or drawn. */
static tsl_motion start_motion(const tsl_world *world, uint32_t index) {
    if (world->scene->dimensions == 2) {
        return start_body(world, index);
    }
    tsl_motion first = start_body(world, 2 * index), second = start_body(world, 2 * index + 1);
    return (tsl_motion){{first.position[0], second.position[0]},
                        {first.velocity[0], second.velocity[0]}};
}

void tsl_world_restart(tsl_world *world) {
    world->stage = (tsl_stage){.lead = start_motion(world, 0), .settings = world->stage.settings};
    world->before_last_step = world->stage.lead.position;
    world->crowd.steps = 0;
    for (uint32_t i = 0; i < world->crowd.count; i++) {
        world->crowd.motions[i] = start_motion(world, i + 1);
    }
}

void tsl_world_settle(tsl_world *world) {
    if (world->crowd.steps > 0) {
        world->scene->step(&world->stage, &world->crowd);
        world->crowd.steps = 0;
    }
}

TSL_INLINE void step_lead(tsl_world *world, int steps, double dt) {
    world->scene->step(&world->stage,
                       &(tsl_batch){&world->stage.lead, 1, steps, dt, world->crowd.integrator});
    tsl_sum_repeat(&world->stage.simulated, dt, steps);
}

static void move_lead(tsl_world *world, int steps, double dt) {
    if (steps > 1) {
        step_lead(world, steps - 1, dt);
    }
    world->before_last_step = world->stage.lead.position;
    step_lead(world, 1, dt);
}

TSL_INLINE void owe_crowd(tsl_world *world, int steps, double dt) {
    if (world->crowd.count > 0) {
        if (dt != world->crowd.dt || world->crowd.steps > MOST_OWED_STEPS) {
            tsl_world_settle(world);
        }
        world->crowd.dt = dt;
        world->crowd.steps += steps;
    }
}

void tsl_world_step(tsl_world *world, int steps, double dt) {
    move_lead(world, steps, dt);
    owe_crowd(world, steps, dt);
}

bool tsl_world_try_steps(tsl_world *world, int steps, double dt) {
    tsl_world before = *world;
    move_lead(world, steps, dt);
    if (tsl_world_is_huge(world)) {
        *world = before;
        return false;
    }
    owe_crowd(world, steps, dt);
    return true;
}

void tsl_world_press(tsl_world *world, unsigned keys) {
    world->stage.is_played = true;
    world->stage.pressed |= keys & ~world->stage.held;
    world->stage.held = keys;
}

TSL_INLINE tsl_hash hash_axis(tsl_hash hash, const tsl_motion *motion, int axis) {
    return tsl_hash_add(tsl_hash_add(hash, motion->position[axis]), motion->velocity[axis]);
}

uint64_t tsl_world_hash(const tsl_world *world) {
    tsl_hash hash = TSL_HASH_START;
    const tsl_motion *motion = &world->stage.lead, *next = world->crowd.motions;
    for (size_t left = axis_count(world);; left -= 2, motion = next++) {
        hash = hash_axis(hash, motion, 0);
        hash = left > 1 ? hash_axis(hash, motion, 1) : hash;
        if (left <= 2) {
            return tsl_hash_finish(hash);
        }
    }
}
