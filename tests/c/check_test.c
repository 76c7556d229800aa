/* The frame-rate check under the sanitizers. tests/node/check.test.js has the games. */
#include "check/judge.h"
#include "testing.h"

#include <float.h>

enum { DISPLAYS = TSL_OTHER_DISPLAYS + 2, MOST = 1000 };

static const double SECONDS = 2;

static struct {
    double times[DISPLAYS][MOST], values[DISPLAYS][MOST];
    tsl_trace traces[DISPLAYS];
    tsl_finding findings[DISPLAYS];
} game;

static void lay(size_t display, const double *lengths_ms, size_t frames) {
    size_t count = tsl_trace_times(lengths_ms, frames, SECONDS, game.times[display], MOST, MOST);
    assert_in_range(count, 2, MOST);
    game.traces[display] = (tsl_trace){game.times[display], game.values[display], count};
}

static void lay_displays(void) {
    const double rates[TSL_OTHER_DISPLAYS] = {60, 60, TSL_FINEST_FPS, 240, 144, 120, 60, 30};
    for (size_t display = 0; display < TSL_OTHER_DISPLAYS; display++) {
        lay(display, (double[]){1000 / rates[display], 0}, 1 + (display == TSL_AT_60_STUTTERED));
    }
    lay(TSL_OTHER_DISPLAYS, (double[]){9.1, 27.3, 14.7}, 3);
    lay(TSL_OTHER_DISPLAYS + 1, (double[]){16.1, 16.3, 301.7, 16.9, 17.1}, 5);
}

/* `bend` is 0.5 for the exact answer, and 1 for semi-implicit Euler. */
static tsl_verdict judge_fall(double bend, double cap) {
    lay_displays();
    for (size_t display = 0; display < DISPLAYS; display++) {
        double speed = 0;
        game.values[display][0] = 0;
        for (size_t i = 1; i < game.traces[display].count; i++) {
            double dt = tsl_min(cap, game.times[display][i] - game.times[display][i - 1]);
            game.values[display][i] = game.values[display][i - 1] + (speed + bend * 10 * dt) * dt;
            speed += 10 * dt;
        }
    }
    return tsl_judge(game.traces, game.findings, DISPLAYS, 1e-6, false);
}

TEST(uneven_frames_get_checkpoints_and_keep_their_hitches) {
    lay_displays();
    const tsl_trace *uneven = &game.traces[TSL_OTHER_DISPLAYS];
    int checkpoints = 0;
    for (size_t i = 0; i < uneven->count; i++) {
        checkpoints += !isnan(tsl_trace_at(&game.traces[TSL_FINEST], uneven->seconds[i]));
    }
    assert_in_range(checkpoints, 12, 16);
    assert_exactly(uneven->seconds[uneven->count - 1], SECONDS);
    assert_near(tsl_trace_frames(&game.traces[TSL_OTHER_DISPLAYS + 1]).high, 0.3017, 1e-12);
    assert_int_equal(tsl_trace_times((double[]){0}, 1, SECONDS, NULL, 0, MOST), MOST + 1);
}

TEST(a_fall_is_exact_or_capped_or_first_order) {
    assert_int_equal(judge_fall(0.5, INFINITY).agreement, TSL_TIGHT);
    assert_int_equal(judge_fall(0.5, 0.05).agreement, TSL_LOSES_TIME);
    tsl_verdict euler = judge_fall(1, INFINITY);
    assert_int_equal(euler.diagnosis, TSL_FIRST_ORDER);
    assert_int_equal(euler.worst, TSL_AT_30);
    assert_near(euler.spread, 10 * SECONDS / 2 * (1.0 / 30 - 1 / TSL_FINEST_FPS), 1e-9);
}

TEST(no_extreme_value_breaks_a_verdict_and_nan_never_passes) {
    const double extremes[] = {NAN, INFINITY, DBL_MAX, -DBL_MAX, DBL_TRUE_MIN, TSL_LABEL, 0, -1};
    for (uint32_t seed = 0; seed < 200; seed++) {
        judge_fall(0.5, 0.05);
        bool has_nan = false;
        for (uint32_t draw = 0; draw < 3 * (1 + seed % 5); draw += 3) {
            size_t display = TSL_FINEST + (size_t)(fuzzed(seed, draw) * (DISPLAYS - TSL_FINEST));
            size_t i = (size_t)(fuzzed(seed, draw + 1) * (double)game.traces[display].count);
            game.values[display][i] = extremes[(size_t)(fuzzed(seed, draw + 2) * 8)];
        }
        for (size_t display = TSL_FINEST; display < DISPLAYS; display++) {
            has_nan |= tsl_trace_first_lost(&game.traces[display]) < game.traces[display].count;
        }
        tsl_verdict verdict =
            tsl_judge(game.traces, game.findings, DISPLAYS, seed % 2, seed % 3 == 0);
        assert_in_range(verdict.worst, TSL_FINEST, DISPLAYS - 1);
        assert_true(!has_nan || verdict.diagnosis != TSL_INDEPENDENT);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(uneven_frames_get_checkpoints_and_keep_their_hitches),
        cmocka_unit_test(a_fall_is_exact_or_capped_or_first_order),
        cmocka_unit_test(no_extreme_value_breaks_a_verdict_and_nan_never_passes),
    };
    return cmocka_run_group_tests_name("check", tests, NULL, NULL);
}
