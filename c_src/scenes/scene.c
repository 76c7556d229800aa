#include "scenes/scene.h"

const tsl_scene *const tsl_scenes[TSL_SCENE_COUNT] = {
#define SCENE(name, ...) &tsl_scene_##name,
#include "tables/scenes.def"
};

tsl_landmarks tsl_scene_landmarks(const tsl_settings *settings) {
    const tsl_scene *scene = tsl_scenes[(int)settings->scene];
    tsl_landmarks landmarks = scene->mark ? scene->mark(settings) : (tsl_landmarks){0};
    tsl_motion start = scene->start(settings, tsl_both(0));
    landmarks.start_x = start.position[0];
    landmarks.start_y = start.position[1];
    landmarks.start_vx = start.velocity[0];
    landmarks.start_vy = start.velocity[1];
    return landmarks;
}
