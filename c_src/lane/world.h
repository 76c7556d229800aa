/*
 * A world is a scene in motion. It has body 0, which every reading reports, and the crowd of other
 * bodies, which is needed only for a drawing or a hash.
 *
 * So the crowd is not stepped with body 0. The world counts the steps that the crowd owes, for as
 * long as they have the same dt, and takes them all in one pass. That is much faster, since each
 * body is then loaded from memory once.
 */
#ifndef TSL_WORLD_H
#define TSL_WORLD_H

#include "scenes/scene.h"

typedef struct {
    const tsl_scene *scene;
    tsl_stage stage;
    tsl_pair before_last_step; /* body 0's position, for interpolation */
    tsl_batch crowd;           /* its `steps` are those still owed */
} tsl_world;

/* False when memory runs out. `settings` must outlive the world. */
bool tsl_world_init(tsl_world *world, const tsl_settings *settings);
void tsl_world_free(tsl_world *world);
void tsl_world_restart(tsl_world *world);

/* Takes at least one step. */
void tsl_world_step(tsl_world *world, int steps, double dt);

/* The same, unless body 0 would grow huge: then it returns false and nothing has changed. */
bool tsl_world_try_steps(tsl_world *world, int steps, double dt);

/* Whether body 0 is large enough that something worked out from it might overflow. */
TSL_INLINE bool tsl_world_is_huge(const tsl_world *world) {
    tsl_motion lead = world->stage.lead;
    tsl_pair squares = lead.position * lead.position + lead.velocity * lead.velocity;
    return !(squares[0] + squares[1] < 1e100);
}

void tsl_world_press(tsl_world *world, unsigned keys);

/* Brings the crowd up to date. Call it before reading the crowd or its hash. */
void tsl_world_settle(tsl_world *world);

/* Covers the position and velocity of every body, in order. */
uint64_t tsl_world_hash(const tsl_world *world);

#endif
