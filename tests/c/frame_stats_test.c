#include "stats/frame_stats.h"

#include "testing.h"

enum { FRAMES = 1440 };

TEST(quantiles_interpolate_between_ranks) {
    double values[] = {40, 10, 30, 20};
    assert_exactly(tsl_quantile(values, 4, 0), 10);
    assert_exactly(tsl_quantile(values, 4, 0.5), 25);
    assert_exactly(tsl_quantile(values, 4, 1), 40);
    assert_exactly(tsl_quantile((double[]){7}, 1, 0.99), 7);
}

TEST(a_steady_display_is_found_with_its_missed_frames) {
    double lengths_ms[FRAMES];
    for (int i = 0; i < FRAMES; i++) {
        lengths_ms[i] = (i % 200 == 199 ? 2000.0 : 1000.0) / 144;
    }
    tsl_frame_stats stats = tsl_frame_stats_of(lengths_ms, FRAMES);
    assert_near(stats.refresh_hz, 144, 0.01);
    assert_exactly(stats.missed_frames, 7);
    assert_near(stats.seconds, 1447.0 / 144, 1e-9);
    assert_exactly(stats.worst_ms, 2000.0 / 144);
}

TEST(variable_refresh_has_no_rate_and_misses_nothing) {
    double lengths_ms[FRAMES];
    for (uint32_t i = 0; i < FRAMES; i++) {
        lengths_ms[i] = 7 + 14 * tsl_random(1, i);
    }
    tsl_frame_stats stats = tsl_frame_stats_of(lengths_ms, FRAMES);
    assert_exactly(stats.refresh_hz, 0);
    assert_exactly(stats.missed_frames, 0);
    assert_near(stats.median_ms, 14, 0.5);
}

TEST(every_count_of_empty_frames_is_safe) {
    for (size_t count = 1; count < 200; count++) {
        double lengths_ms[200] = {0};
        assert_exactly(tsl_frame_stats_of(lengths_ms, count).fps, 0);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(quantiles_interpolate_between_ranks),
        cmocka_unit_test(a_steady_display_is_found_with_its_missed_frames),
        cmocka_unit_test(variable_refresh_has_no_rate_and_misses_nothing),
        cmocka_unit_test(every_count_of_empty_frames_is_safe),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
