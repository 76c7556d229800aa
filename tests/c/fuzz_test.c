/*
 * Bytes become calls to the functions that JavaScript sees, with numbers at, within and far beyond
 * their limits. `make test` feeds it seeded bytes, and `make fuzz` hands it to libFuzzer.
 */
#include "testing.h"

#include "wasm/core.c" /* NOLINT(bugprone-suspicious-include): its exports have no header */

#include <float.h>

typedef struct {
    const uint8_t *next, *end;
} input;

static unsigned byte(input *from) {
    return from->next < from->end ? *from->next++ : 0;
}

static double wild(input *from) {
    static const double numbers[] = {0,        -0.0,      1,     -1,      0.5,     3600000,
                                     0x1p32,   1e-9,      1e300, DBL_MAX, DBL_MIN, DBL_TRUE_MIN,
                                     INFINITY, -INFINITY, NAN,   16.667};
    return numbers[byte(from) % (sizeof numbers / sizeof *numbers)];
}

/* Often an end, and otherwise spread over many orders of size. */
static double within(input *from, double min, double max) {
    unsigned kind = byte(from);
    if (kind < 64) {
        return kind < 30 ? min : kind < 60 ? max : wild(from);
    }
    return min + (max - min) * ldexp(byte(from) / 255.0, -(int)(kind % 24));
}

static tsl_settings some_settings(input *from) {
    enum { REAL, WHOLE, LIMIT, WHOLE_LIMIT };
#define AS_ONE(constant, key, label) 1,
    static const struct {
        int kind;
        double min, max;
    } ranges[] = {
#define NUMBER(name, kind, min, max, ...) {kind, min, max},
#define CHOICE(name, options, ...) {-1, 0, sizeof(char[]){options(AS_ONE)}},
#include "tables/params.def"
    };
    tsl_settings settings = tsl_settings_default(byte(from) % TSL_SCENE_COUNT);
    for (unsigned changes = byte(from) % 32; changes > 0; changes--) {
        unsigned row = byte(from) % (TSL_PARAM_COUNT - 1);
        double value = ranges[row].kind < 0 ? byte(from) % (unsigned)ranges[row].max
                                            : within(from, ranges[row].min, ranges[row].max);
        settings.values[row + 1] = ranges[row].kind & WHOLE ? floor(value) : value;
    }
    /* Larger ones only take longer. */
    settings.bodies = settings.bodies > 1e6 ? settings.bodies : fmod(settings.bodies, 61);
    settings.step_hz = settings.step_hz > 1e4 ? settings.step_hz : fmod(settings.step_hz, 127);
    return settings;
}

static void check_reading(const tsl_lane *lane) {
    core_read(lane);
    const tsl_reading *reading = &exchange.reading;
    for (int field = 0; field < TSL_READING_LENGTH && !lane->is_in_frame; field++) {
        assert_true(!isinf(reading->values[field]));
    }
    if (!lane->is_in_frame) {
        assert_true(!isnan(reading->drift + reading->velocity[0] + reading->game_speed));
        assert_near(ledger_gap(reading), 0, 1e-5);
    }
}

static void plot_somewhere(const tsl_lane *lane, input *from) {
    int width = (int)byte(from) % 9, height = (int)byte(from) % 9;
    uint32_t *pixels = tsl_allocate(sizeof *pixels * (size_t)(width * height) + 1);
    double left = within(from, -1, 1), top = within(from, 0, 200);
    core_plot(lane, left, 30, wild(from), top, 0xffffffff, pixels, width, height);
    tsl_release(pixels);
}

static void call_something(tsl_lane *lane, input *from) {
    double seconds = within(from, 0, 100);
    switch (byte(from) % 12) {
    case 0:
        core_rewind(lane);
        break;
    case 1:
    case 2: {
        tsl_event_kind kind = byte(from) % 3;
        core_schedule(lane, seconds, kind, within(from, 0, 5000));
    } break;
    case 3:
        core_offer_frame(lane, seconds);
        break;
    case 4:
        core_next_frame(lane);
        break;
    case 5:
        core_hash(lane);
        core_long_frame(lane);
        exchange.settings = lane->settings;
        core_landmarks();
        core_exact(lane, seconds);
        break;
    case 6:
        core_recent(lane, (size_t)2 * byte(from));
        core_series(lane, byte(from));
        break;
    case 7:
        plot_somewhere(lane, from);
        break;
    default:
        core_advance(lane, seconds, tsl_min(within(from, 0, 1e5), 1e5));
    }
    check_reading(lane);
}

static int lanes_run;

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t count);
int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t count) {
    input from = {bytes, bytes + count};
    tsl_settings settings = some_settings(&from);
    double recording[8];
    size_t frames = settings.display == TSL_MODELLED ? 0 : byte(&from) % 8;
    for (size_t i = 0; i < frames; i++) {
        recording[i] = within(&from, 0, 1000);
    }
    exchange.settings = settings;
    tsl_lane *lane = core_create(recording, frames, byte(&from) % 4 == 0);
    assert_true((lane != NULL) == (exchange.fault.code == TSL_NO_FAULT));
    if (lane && byte(&from) < 8) {
        for (int frame = 0; frame < 100 && core_display_frame(lane, frame == 0); frame++) {
            assert_true(isfinite(exchange.values[0] + exchange.values[1] + exchange.values[2]));
        }
    } else if (lane) {
        for (lanes_run++; from.next < from.end;) {
            call_something(lane, &from);
        }
    }
    core_destroy(lane);
    return 0;
}

#ifndef TSL_LIBFUZZER
TEST(seeded_calls_keep_the_core_sound) {
    enum { RUNS = 4000, LENGTH = 200 };
    for (uint32_t stream = 0; stream < RUNS; stream++) {
        uint8_t bytes[LENGTH];
        for (uint32_t i = 0; i < LENGTH; i++) {
            bytes[i] = (uint8_t)(256 * fuzzed(stream, i));
        }
        LLVMFuzzerTestOneInput(bytes, LENGTH);
    }
    assert_true(lanes_run > RUNS / 2);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(seeded_calls_keep_the_core_sound)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
#endif
