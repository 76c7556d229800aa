#include "scenes/scene.h"

const tsl_scene *const tsl_scenes[TSL_SCENE_COUNT] = {
#define SCENE(name, ...) &tsl_scene_##name,
#include "tables/scenes.def"
};
