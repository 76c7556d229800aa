/*
 * A scene in motion: body 0, which every frame needs, and the crowd, which only a drawing or a hash
 * does. The crowd falls behind while steps keep one length, then takes them all in one pass.
 */
#ifndef TSL_WORLD_H
#define TSL_WORLD_H

#include "scene.h"

typedef struct {
    const tsl_scene *scene;
    tsl_stage stage;
    tsl_sum simulated;
    tsl_pair before_last_step; /* body 0's position, for interpolation */
    tsl_batch crowd;           /* its `steps` are those still owed */
} tsl_world;

/* False when memory runs out. `settings` must outlive the world. */
bool tsl_world_init(tsl_world *world, const tsl_settings *settings);
void tsl_world_free(tsl_world *world);
void tsl_world_restart(tsl_world *world);

void tsl_world_step(tsl_world *world, int steps, double dt);
void tsl_world_press(tsl_world *world, unsigned keys);

/* Brings the crowd up to date. Call it before reading the crowd or its hash. */
void tsl_world_settle(tsl_world *world);

/* Covers the position and velocity of every body, in order. */
uint64_t tsl_world_hash(const tsl_world *world);

#endif
