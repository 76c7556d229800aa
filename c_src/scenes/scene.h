/* A scene is a thing to simulate, with its exact answer. It knows nothing of frames or loops. */
#ifndef TSL_SCENE_H
#define TSL_SCENE_H

#include "physics/kernels.h"
#include "tables/reading.h"
#include "tables/settings.h"

#include <stdbool.h>

enum { TSL_KEY_LEFT = 1, TSL_KEY_RIGHT = 2, TSL_KEY_JUMP = 4 };

/* What a scene's drawing and its code to copy need, so that they work nothing out for themselves.
 * A scene leaves at 0 whatever it does not have. */
typedef struct {
    double start_x, start_y, start_vx, start_vy; /* body 0; a 1-D scene has x alone, even upright */
    double width, height;         /* of the swarm's box, the orbit, or the jump's room and apex */
    double ledge_x, ledge_height; /* jump */
    double centre_x, star_pull;   /* orbit: the middle of its ellipse, and the star's G times M */
    double top_speed;             /* spring */
    double easing;                /* follow: the constant in the chosen smoothing rule */
} tsl_landmarks;

/* All of a scene's state but its crowd. */
typedef struct {
    tsl_motion lead; /* body 0; in a 1-D scene the second axis holds body 1 */
    const tsl_settings *settings;
    tsl_sum simulated; /* seconds that were simulated before the current batch */
    bool is_played;    /* whether any input has come; until then a game plays itself */
    unsigned held;     /* TSL_KEY bits */
    unsigned pressed;  /* keys that went down since the last step, even if they came up again */
    double memory[4];  /* the scene's own, zero at the start */
} tsl_stage;

typedef struct {
    int dimensions;
    bool follows_player; /* `exact` takes game time, since it starts from the player's last move */
    uint64_t uses;       /* TSL_USES bits: the scene settings that matter here */
    void (*change_defaults)(tsl_settings *settings); /* optional */

    /* A body's first state. `variety` is two random numbers in [0, 1), or {0, 0} for body 0. */
    tsl_motion (*start)(const tsl_settings *settings, tsl_pair variety);
    void (*step)(tsl_stage *stage, const tsl_batch *batch);
    tsl_pair (*exact)(const tsl_stage *stage, double seconds);
    double (*energy)(const tsl_settings *settings, tsl_motion body); /* optional */
    void (*report)(const tsl_stage *stage, tsl_reading *reading);    /* optional */
    tsl_landmarks (*mark)(const tsl_settings *settings); /* optional; leaves out the start */
} tsl_scene;

#define TSL_USES(name) ((uint64_t)1 << TSL_PARAM_##name)

#define SCENE(name, ...) extern const tsl_scene tsl_scene_##name;
#include "tables/scenes.def"
#undef SCENE

extern const tsl_scene *const tsl_scenes[TSL_SCENE_COUNT];

tsl_landmarks tsl_scene_landmarks(const tsl_settings *settings);

/* The simulated time at which one of a batch's steps starts. */
TSL_INLINE double tsl_stage_seconds(const tsl_stage *stage, const tsl_batch *batch, int step) {
    tsl_sum seconds = stage->simulated;
    tsl_sum_repeat(&seconds, batch->dt, step);
    return seconds.total;
}

/* Kinetic plus gravitational energy of 1 kg. */
TSL_INLINE double tsl_energy_aloft(double gravity, double height, double speed) {
    return 0.5 * speed * speed + gravity * height;
}

#endif
