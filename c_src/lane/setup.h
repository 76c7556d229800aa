/* Settings before a lane starts: each scene's defaults, and the limits on a run. */
#ifndef TSL_SETUP_H
#define TSL_SETUP_H

#include "tables/fault.h"
#include "tables/settings.h"

#include <stddef.h>

tsl_settings tsl_settings_default(tsl_scene_id scene);

/* Checks each range, then the work that the run would need with `recorded_frames` frames given. */
tsl_fault tsl_settings_check(const tsl_settings *settings, size_t recorded_frames);

#endif
