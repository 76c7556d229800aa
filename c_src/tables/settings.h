/* A lane's settings: one double for each row of tables/params.def, by name or by index. */
#ifndef TSL_SETTINGS_H
#define TSL_SETTINGS_H

#include "tables/choices.h"

typedef enum {
#define SCENE(name, ...) TSL_SCENE_##name,
#include "tables/scenes.def"
#undef SCENE
    TSL_SCENE_COUNT
} tsl_scene_id;

#define CHOICE NUMBER

enum {
    TSL_PARAM_scene,
#define NUMBER(name, ...) TSL_PARAM_##name,
#include "tables/params.def"
#undef NUMBER
    TSL_PARAM_COUNT
};

typedef union {
    struct {
        double scene;
#define NUMBER(name, ...) double name;
#include "tables/params.def"
#undef NUMBER
    };
    double values[TSL_PARAM_COUNT];
} tsl_settings;

#undef CHOICE

#endif
