/* What the core's tests share. */
#ifndef TSL_TESTING_H
#define TSL_TESTING_H

#include "lane/lane.h"

#include <math.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdlib.h>

#include <cmocka.h>

#define TEST(name) static void name(void **state __attribute__((unused)))

/* Fails on NaN too. */
#define assert_near(actual, expected, tolerance)                                                   \
    check_near(actual, expected, tolerance, __FILE__, __LINE__)
#define assert_exactly(actual, expected) assert_near(actual, expected, 0)

static inline void check_near(double actual, double expected, double tolerance, const char *file,
                              int line) {
    if (actual != expected && !(fabs(actual - expected) <= tolerance)) {
        print_error("%.17g is not within %g of %.17g\n", actual, tolerance, expected);
        _fail(file, line);
    }
}

/* FUZZ_SEED, or 1. A test that draws random numbers must pass with any seed. */
static inline uint32_t fuzz_seed(void) {
    const char *given = getenv("FUZZ_SEED");
    return given ? (uint32_t)strtoul(given, NULL, 10) : 1;
}

/* The index-th number in [0, 1) of a stream. Every stream changes with FUZZ_SEED. */
static inline double fuzzed(uint32_t stream, uint32_t index) {
    return tsl_random(tsl_scramble(fuzz_seed()) + stream, index);
}

#define DEFAULTS(scene) tsl_settings_default(TSL_SCENE_##scene)

#define FOR_EACH_INTEGRATOR(method)                                                                \
    for (tsl_integrator method = TSL_EXPLICIT; (method) <= TSL_RK4; (method)++)

#define FOR_EACH_LOOP(kind)                                                                        \
    for (tsl_loop_kind kind = TSL_LOOP_PER_FRAME; (kind) <= TSL_LOOP_PACED; (kind)++)

static inline tsl_lane *create(tsl_settings settings, bool is_watched) {
    tsl_fault fault;
    tsl_lane *lane = tsl_lane_create(&settings, NULL, 0, is_watched, &fault);
    assert_non_null(lane);
    return lane;
}

/* Runs a lane to its end, and destroys it. */
static inline tsl_reading finish(tsl_lane *lane) {
    assert_true(tsl_lane_advance(lane, INFINITY, INFINITY));
    tsl_reading reading = tsl_lane_read(lane);
    tsl_lane_destroy(lane);
    return reading;
}

static inline tsl_reading run(tsl_settings settings) {
    return finish(create(settings, false));
}

static inline tsl_reading next_frame(tsl_lane *lane) {
    assert_true(tsl_lane_next_frame(lane));
    return tsl_lane_read(lane);
}

static inline void schedule(tsl_lane *lane, double seconds, tsl_event_kind kind, double value) {
    assert_exactly(tsl_lane_schedule(lane, seconds, kind, value).code, TSL_NO_FAULT);
}

/* To the bit, leaving out the fields that only a watched lane fills in. */
static inline void assert_same_reading(tsl_reading actual, tsl_reading expected) {
    for (size_t field = 0; field < offsetof(tsl_reading, moved) / sizeof(double); field++) {
        if (!isnan(actual.values[field]) || !isnan(expected.values[field])) {
            assert_exactly(actual.values[field], expected.values[field]);
        }
    }
}

static inline void assert_same_lane(const tsl_lane *actual, const tsl_lane *expected) {
    assert_same_reading(tsl_lane_read(actual), tsl_lane_read(expected));
    assert_int_equal(tsl_world_hash(&actual->world), tsl_world_hash(&expected->world));
}

static inline double ledger_gap(const tsl_reading *reading) {
    return reading->simulated_seconds + reading->dropped_seconds + reading->hidden_seconds +
           reading->pending_seconds - reading->gained_seconds - reading->wall_seconds;
}

#endif
