#include "stats/frame_stats.h"

#include "stats/quantile.h"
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
        lengths_ms[i] = 7 + 14 * fuzzed(1, i);
    }
    tsl_frame_stats stats = tsl_frame_stats_of(lengths_ms, FRAMES);
    assert_exactly(stats.refresh_hz, 0);
    assert_exactly(stats.missed_frames, 0);
    int shorter = 0;
    for (uint32_t i = 0; i < FRAMES; i++) {
        shorter += 7 + 14 * fuzzed(1, i) < stats.median_ms;
    }
    assert_int_equal(shorter, FRAMES / 2);
}

TEST(every_count_of_empty_frames_is_safe) {
    for (size_t count = 1; count < 200; count++) {
        double lengths_ms[200] = {0};
        assert_exactly(tsl_frame_stats_of(lengths_ms, count).fps, 0);
    }
}

/* Appends frames of one length, and returns the new count. */
static size_t add_frames(double *lengths_ms, size_t count, size_t frames, double length_ms) {
    for (size_t i = 0; i < frames; i++) {
        lengths_ms[count + i] = length_ms;
    }
    return count + frames;
}

TEST(a_period_of_whole_milliseconds_is_not_the_clocks_tick) {
    double lengths_ms[FRAMES];
    add_frames(lengths_ms, 0, FRAMES, 10);
    lengths_ms[100] = lengths_ms[200] = lengths_ms[300] = 20;
    tsl_frame_stats stats = tsl_frame_stats_of(lengths_ms, FRAMES);
    assert_near(stats.refresh_hz, 100, 0.01);
    assert_exactly(stats.missed_frames, 3);
    assert_exactly(stats.clock_tick_ms, 0);
}

TEST(a_clock_that_rounds_is_found_even_if_it_is_slower_than_the_display) {
    const double ticks_ms[] = {0.1, 1, 2, 20, 100};
    for (size_t at = 0; at < sizeof ticks_ms / sizeof *ticks_ms; at++) {
        double tick_ms = ticks_ms[at];
        double lengths_ms[FRAMES];
        for (int i = 0; i < FRAMES; i++) {
            double ticks = 1000.0 / 60 / tick_ms;
            lengths_ms[i] = tick_ms * (floor((i + 1) * ticks + 0.01) - floor(i * ticks + 0.01));
        }
        assert_near(tsl_frame_stats_of(lengths_ms, FRAMES).clock_tick_ms, tick_ms, 1e-12);
    }
}

TEST(misses_are_counted_at_the_rate_that_held_then) {
    const size_t rates_hz[][2] = {{60, 144}, {144, 60}, {60, 120}, {120, 60}, {100, 125}};
    for (size_t at = 0; at < sizeof rates_hz / sizeof *rates_hz; at++) {
        double first_hz = (double)rates_hz[at][0];
        double then_hz = (double)rates_hz[at][1];
        double lengths_ms[FRAMES];
        size_t count = add_frames(lengths_ms, 0, 5 * rates_hz[at][0], 1000 / first_hz);
        count = add_frames(lengths_ms, count, 5 * rates_hz[at][1], 1000 / then_hz);
        lengths_ms[150] *= 2;
        lengths_ms[count - 100] *= 3;
        tsl_frame_stats stats = tsl_frame_stats_of(lengths_ms, count);
        assert_exactly(stats.missed_frames, 3);
        assert_near(stats.refresh_hz, fmax(first_hz, then_hz), 0.05);
        assert_near(stats.other_refresh_hz, fmin(first_hz, then_hz), 0.05);
    }
}

TEST(a_game_that_dips_to_half_the_rate_misses_frames) {
    double lengths_ms[FRAMES];
    size_t count = add_frames(lengths_ms, 0, 240, 1000.0 / 60);
    count = add_frames(lengths_ms, count, 60, 1000.0 / 30);
    count = add_frames(lengths_ms, count, 240, 1000.0 / 60);
    tsl_frame_stats stats = tsl_frame_stats_of(lengths_ms, count);
    assert_exactly(stats.missed_frames, 60);
    assert_exactly(stats.other_refresh_hz, 0);
}

TEST(a_display_is_found_though_no_frame_keeps_up_with_it) {
    double lengths_ms[FRAMES];
    double missed = 0;
    for (uint32_t i = 0; i < FRAMES; i++) {
        double refreshes = 2 + floor(4 * tsl_random(1, i));
        lengths_ms[i] = refreshes * 1000 / 60;
        missed += refreshes - 1;
    }
    tsl_frame_stats stats = tsl_frame_stats_of(lengths_ms, FRAMES);
    assert_near(stats.refresh_hz, 60, 0.01);
    assert_exactly(stats.missed_frames, missed);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(quantiles_interpolate_between_ranks),
        cmocka_unit_test(a_steady_display_is_found_with_its_missed_frames),
        cmocka_unit_test(variable_refresh_has_no_rate_and_misses_nothing),
        cmocka_unit_test(a_period_of_whole_milliseconds_is_not_the_clocks_tick),
        cmocka_unit_test(a_clock_that_rounds_is_found_even_if_it_is_slower_than_the_display),
        cmocka_unit_test(misses_are_counted_at_the_rate_that_held_then),
        cmocka_unit_test(a_game_that_dips_to_half_the_rate_misses_frames),
        cmocka_unit_test(a_display_is_found_though_no_frame_keeps_up_with_it),
        cmocka_unit_test(every_count_of_empty_frames_is_safe),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
