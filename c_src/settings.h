/* A lane's settings: one double for each row of tables/params.def, by name or by index. */
#ifndef TSL_SETTINGS_H
#define TSL_SETTINGS_H

#include "fault.h"
#include "tables/choices.h"

#include <stddef.h>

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

tsl_settings tsl_settings_default(tsl_scene_id scene);

/* Checks each range, then the work that the run would need with `recorded_frames` frames given. */
tsl_fault tsl_settings_check(const tsl_settings *settings, size_t recorded_frames);

#endif
