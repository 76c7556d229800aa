/* The frame-rate check under the sanitizers. tests/node/check.test.js has the games. */
#include "check/judge.h"
#include "check/luck.h"
#include "testing.h"

#include <float.h>

enum { DISPLAYS = TSL_OTHER_DISPLAYS + 1, MOST = 1000 };

static const double SECONDS = 2;

static struct {
    double times[DISPLAYS][MOST], values[DISPLAYS][MOST];
    tsl_trace traces[DISPLAYS];
    tsl_grade grades[DISPLAYS];
    tsl_extent trees[4 * MOST];
    tsl_leeway leeways[MOST];
} game;

static void lay(size_t display, const double *lengths_ms, size_t frames) {
    size_t count = 1;
    for (double *now = game.times[display]; *now < SECONDS - TSL_INSTANT; now++, count++) {
        now[1] = now[0] + lengths_ms[(count - 1) % frames] / 1000;
    }
    game.traces[display] = (tsl_trace){game.times[display], game.values[display], NULL, count};
}

static void lay_displays(void) {
    const double rates[TSL_JITTERY] = {60, 60, 60, 60, 60, 480, 240, 165, 144, 120, 75, 60, 30, 20};
    for (size_t display = 0; display < TSL_JITTERY; display++) {
        lay(display, (double[]){1000 / rates[display]}, 1);
    }
    for (size_t i = 1; i < game.traces[TSL_STALLED].count; i++) {
        game.times[TSL_STALLED][i] += 0.25;
        game.times[TSL_STALLED_MORE][i] += 0.3;
    }
    lay(TSL_JITTERY, (double[]){9.1, 27.3, 14.7}, 3);
    lay(TSL_OTHER_DISPLAYS, (double[]){16.1, 16.3, 301.7, 16.9, 17.1}, 5);
}

static tsl_verdict judge(tsl_role role, double share) {
    tsl_evidence evidence = {game.traces, game.grades, game.trees,  game.leeways,
                             DISPLAYS,    TSL_AT_60,   .role = role};
    tsl_verdict verdict;
    tsl_judge(&evidence, share, &verdict);
    return verdict;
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
    return judge(TSL_PLAIN, 1e-6);
}

TEST(a_window_holds_what_a_plain_scan_finds) {
    lay_displays();
    const tsl_trace *trace = &game.traces[TSL_AT_144];
    for (uint32_t i = 0; i < trace->count; i++) {
        game.values[TSL_AT_144][i] = fuzzed(1, i) < 0.1 ? TSL_LABEL : fuzzed(2, i);
    }
    static tsl_extent tree[2 * MOST];
    tsl_window window = tsl_window_open(trace, tree);
    for (uint32_t draw = 0; draw < 500; draw++) {
        double a = trace->seconds[(size_t)(fuzzed(3, draw) * (double)trace->count)];
        double b = trace->seconds[(size_t)(fuzzed(4, draw) * (double)trace->count)];
        tsl_extent found = tsl_window_move(&window, tsl_min(a, b), tsl_max(a, b));
        tsl_extent scanned = tsl_trace_extent(trace, tsl_min(a, b), tsl_max(a, b));
        assert_memory_equal(&found, &scanned, sizeof found);
    }
}

/* Each seed ends on 2 or 8, as does the design display if `is_shared`; otherwise that ends on 5. */
static double luck_of_a_coin(bool is_shared) {
    const double seconds[] = {0, 1};
    tsl_tally tallies[2] = {0};
    for (int seed = 0; seed < TSL_SEEDS; seed++) {
        tsl_trace trace = {seconds, (double[]){5, seed % 2 ? 8 : 2}, NULL, 2};
        tsl_trace steady = {seconds, (double[]){5, 5}, NULL, 2};
        tsl_luck_add(&trace, is_shared ? &trace : &steady, tallies);
    }
    double means[2];
    double luck[2];
    tsl_luck_average(tallies, 2, means, luck);
    assert_near(means[1], 5, 1e-12);
    assert_exactly(luck[0], 0);
    return luck[1];
}

TEST(luck_is_six_standard_errors_or_half_the_stray) {
    double stray = 3 * sqrt(TSL_SEEDS / (TSL_SEEDS - 1.0));
    assert_near(luck_of_a_coin(false), 6 * stray / sqrt(TSL_SEEDS), 1e-12);
    assert_near(luck_of_a_coin(true), stray / 2, 1e-12);
    double values[] = {5, 2, 6};
    tsl_luck_travel(&(tsl_trace){(double[]){0, 1, 2}, values, NULL, 3}, values);
    assert_exactly(values[2], 3 + 4);
}

TEST(a_fall_is_exact_or_capped_or_first_order) {
    assert_int_equal(judge_fall(0.5, INFINITY).agreement, TSL_TIGHT);
    assert_int_equal(judge_fall(0.5, 0.05).severity, TSL_NONE);
    tsl_verdict euler = judge_fall(1, INFINITY);
    assert_int_equal(euler.diagnosis, TSL_FIRST_ORDER);
    assert_int_equal(euler.severity, TSL_SLIGHT);
    assert_int_equal(euler.worst, TSL_AT_30);
    tsl_effect effect = tsl_effect_of(&game.traces[TSL_AT_30], &game.traces[TSL_AT_60]);
    assert_near(effect.value - effect.expected, 10 * SECONDS / 2 / 60, 1e-9);
    assert_near(euler.spread, 10 * SECONDS / 2 * (1.0 / 30 - 1.0 / 480), 1e-9);
}

TEST(no_extreme_value_breaks_a_verdict_and_nan_never_passes) {
    const double extremes[] = {NAN, INFINITY, DBL_MAX, -DBL_MAX, DBL_TRUE_MIN, TSL_LABEL, 0, -1};
    for (uint32_t seed = 0; seed < 200; seed++) {
        judge_fall(0.5, 0.05);
        bool has_nan = false;
        for (uint32_t draw = 0; draw < 3 * (1 + seed % 5); draw += 3) {
            size_t display = TSL_AT_480 + (size_t)(fuzzed(seed, draw) * (DISPLAYS - TSL_AT_480));
            size_t i = (size_t)(fuzzed(seed, draw + 1) * (double)game.traces[display].count);
            game.values[display][i] = extremes[(size_t)(fuzzed(seed, draw + 2) * 8)];
        }
        for (size_t display = TSL_AT_480; display < DISPLAYS; display++) {
            has_nan |= tsl_trace_first_lost(&game.traces[display]) < game.traces[display].count;
        }
        tsl_verdict verdict = judge(seed % 3, seed % 2);
        tsl_effect_of(&game.traces[verdict.worst], &game.traces[TSL_AT_60]);
        assert_in_range(verdict.worst, TSL_AT_480, DISPLAYS - 1);
        assert_true(!has_nan || verdict.severity == TSL_NOTICEABLE);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_window_holds_what_a_plain_scan_finds),
        cmocka_unit_test(luck_is_six_standard_errors_or_half_the_stray),
        cmocka_unit_test(a_fall_is_exact_or_capped_or_first_order),
        cmocka_unit_test(no_extreme_value_breaks_a_verdict_and_nan_never_passes),
    };
    return cmocka_run_group_tests_name("check", tests, NULL, NULL);
}
