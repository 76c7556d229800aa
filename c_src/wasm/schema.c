/* The tables, words and all, for the build to turn into TypeScript. The core carries no words. */
#include "check/words.h"
#include "lane/setup.h"
#include "paced/tsl_paced.h"
#include "probe/sites.h"
#include "scenes/scene.h"
#include "wasm/check.def"
#include "wasm/core.def"
#include "wasm/export.h"
#include "wasm/loop.def"
#include "wasm/probe.def"
#include "wasm/stats.def"

/* One row is a line of tab-separated cells, of which the first names its table. */
#define OPTION(constant, key, label) key "=" label "|"
#pragma GCC diagnostic ignored "-Woverlength-strings"
static const char rows[] =
#define SCENE(name, label, unit, help) "scene\t" #name "\t" label "\t" unit "\t" help "\n"
#include "tables/scenes.def"
#define NUMBER(name, kind, min, max, initial, unit, label, applies, help)                          \
    "param\t" #name "\t" label "\t" unit "\t" help "\t" applies "\t" #kind "\t" #min "\t" #max "\n"
#define CHOICE(name, options, initial, label, applies, help)                                       \
    "param\t" #name "\t" label "\t\t" help "\t" applies "\tCHOICE\t" options(OPTION) "\n"
#include "tables/params.def"
#define FIELD(name, shape, unit, label, help)                                                      \
    "field\t" #name "\t" label "\t" unit "\t" help "\t" #shape "\n"
#include "tables/fields.def"
#define FAULT(constant, message) "fault\t" #constant "\t" message "\n"
#include "tables/faults.def"
    "statuses\t" TSL_STATUSES(OPTION) "\nevents\t" TSL_EVENTS(OPTION) "\n";

/* The other modules' records, and the lists that their fields choose from. See wasm/record.h. */
#define RECORD_FIELD(name, shape) #name "=" #shape "|"
#define RECORD(name, FIELDS) "record\t" #name "\t" FIELDS(RECORD_FIELD) "\n"
#define LIST_ITEM(constant, key) key "|"
#define LIST(ITEMS) "list\t" #ITEMS "\t" ITEMS(LIST_ITEM) "\n"
static const char records[] = CORE_TABLES(RECORD, LIST) LOOP_TABLES(RECORD, LIST)
    STATS_TABLES(RECORD, LIST) CHECK_TABLES(RECORD, LIST) PROBE_TABLES(RECORD, LIST);

TSL_EXPORT const char *schema_records(void) {
    return records;
}

TSL_EXPORT const char *schema_rows(void) {
    return rows;
}

TSL_EXPORT double schema_default(tsl_scene_id scene, int param) {
    return tsl_settings_default(scene).values[param];
}

TSL_EXPORT int schema_dimensions(tsl_scene_id scene) {
    return tsl_scenes[scene]->dimensions;
}

TSL_EXPORT bool schema_uses(tsl_scene_id scene, int param) {
    return tsl_scenes[scene]->uses >> param & 1;
}

TSL_EXPORT bool schema_has_energy(tsl_scene_id scene) {
    return tsl_scenes[scene]->energy;
}
