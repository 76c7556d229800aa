/* What a watched lane remembers. */
#include "testing.h"

#define INDEX(field) (offsetof(tsl_reading, field) / sizeof(double))

static tsl_point points[TSL_SERIES_POINTS];

static tsl_lane *watched_to_end(tsl_settings settings) {
    tsl_lane *lane = create(settings, true);
    tsl_lane_advance(lane, INFINITY, INFINITY);
    return lane;
}

TEST(the_latest_frames_are_kept_whole) {
    tsl_lane *lane = watched_to_end(DEFAULTS(fall));
    for (size_t age = 0; age < TSL_RECENT_FRAMES; age++) {
        assert_exactly(tsl_history_recent(lane->history, age)->frames, 600 - (double)age);
    }
    assert_null(tsl_history_recent(lane->history, TSL_RECENT_FRAMES));
    tsl_lane_rewind(lane);
    assert_null(tsl_history_recent(lane->history, 1));
    assert_int_equal(tsl_history_series(lane->history, INDEX(drift), points), 1);
    tsl_lane_destroy(lane);
}

TEST(a_series_runs_in_order_from_start_to_end_through_real_readings) {
    tsl_settings settings = DEFAULTS(spring);
    settings.fps = 1000;
    tsl_lane *lane = watched_to_end(settings);
    size_t count = tsl_history_series(lane->history, INDEX(exact), points);
    assert_in_range(count, 2 * TSL_SLICES, TSL_SERIES_POINTS);
    assert_exactly(points[0].seconds, 0);
    assert_exactly(points[count - 1].seconds, 10);
    for (size_t i = 1; i < count; i++) {
        assert_true(points[i].seconds > points[i - 1].seconds);
        assert_near(points[i].value, cos(10 * points[i].seconds), 1e-13);
    }
    tsl_lane_destroy(lane);
}

TEST(thinning_never_hides_a_spike) {
    for (int sign = -1; sign <= 1; sign += 2) {
        tsl_settings settings = DEFAULTS(race);
        settings.fps = 1000;
        settings.trouble_at = 4.321;
        settings.clock_jump_ms = 50 * sign;
        tsl_lane *lane = watched_to_end(settings);
        int spikes = 0;
        for (size_t i = tsl_history_series(lane->history, INDEX(frame_ms), points); i-- > 0;) {
            spikes += fabs(points[i].value - (1 + 50 * sign)) < 1e-9;
        }
        assert_int_equal(spikes, 1);
        tsl_lane_destroy(lane);
    }
}

TEST(a_series_starts_when_its_field_first_applies) {
    tsl_settings settings = DEFAULTS(tunnel);
    settings.seconds = 1000;
    tsl_lane *lane = watched_to_end(settings);
    assert_int_equal(tsl_history_series(lane->history, INDEX(alpha), points), 0);
    assert_true(tsl_history_series(lane->history, INDEX(hit_seconds), points) > 0);
    assert_near(points[0].seconds, points[0].value, 1e-12);
    tsl_lane_destroy(lane);
}

TEST(smoothness_counts_repeats_and_errors_from_the_first_step) {
    tsl_settings settings = DEFAULTS(race);
    settings.loop = TSL_LOOP_ACCUMULATOR;
    settings.speed = settings.fps = 128;
    settings.step_hz = 64;
    tsl_reading last = finish(create(settings, true));
    assert_exactly(last.moved, 2);
    assert_exactly(last.repeated_share, 0.5);
    assert_exactly(last.mean_move_error, 1);
    assert_exactly(last.worst_error, 0);
    /* Semi-implicit Euler's error grows evenly, to g T dt / 2. */
    last = finish(create(DEFAULTS(fall), true));
    assert_near(last.worst_error, 0.8175, 1e-10);
    assert_near(last.mean_error, 0.8175 * 301 / 600, 1e-10);
}

TEST(movement_in_2d_is_a_distance) {
    tsl_settings settings = DEFAULTS(swarm);
    settings.seconds = 1;
    tsl_reading last = finish(create(settings, true));
    assert_near(last.moved, hypot(4, 9.81) / 60, 1e-13);
    /* Each step falls g dt² / 2 too far, and goes sideways exactly. */
    assert_near(last.mean_move_error, 9.81 / 7200, 1e-13);
}

static tsl_long_frame long_frame_of(tsl_settings settings) {
    tsl_lane *lane = watched_to_end(settings);
    tsl_long_frame frame = lane->history->long_frame;
    tsl_lane_rewind(lane);
    assert_exactly(lane->history->long_frame.raw_ms, 0);
    tsl_lane_destroy(lane);
    return frame;
}

TEST(a_hitch_is_remembered_whenever_it_came_and_whatever_the_cap_cuts_later) {
    tsl_settings settings = DEFAULTS(race);
    settings.fps = 10;
    assert_exactly(long_frame_of(settings).raw_ms, 0);
    settings.loop = TSL_LOOP_CAPPED;
    settings.dt_cap_ms = 40;
    assert_near(long_frame_of(settings).dropped_ms, 60, 1e-9);
    settings.hitch_ms = 500;
    for (int second = 0; second < 2; second++) {
        settings.trouble_at = second;
        tsl_long_frame frame = long_frame_of(settings);
        assert_near(frame.raw_ms, 600, 1e-9);
        assert_near(frame.used_ms, 40, 1e-9);
        assert_near(frame.dropped_ms, 560, 1e-9);
    }
}

TEST(a_hidden_gap_is_a_long_frame_that_loses_no_time) {
    tsl_settings settings = DEFAULTS(race);
    settings.fps = 50;
    settings.hide_ms = 3000;
    tsl_long_frame frame = long_frame_of(settings);
    assert_near(frame.raw_ms, 3020, 1e-9);
    assert_near(frame.hidden_ms, 3000, 1e-9);
    assert_near(frame.used_ms, 20, 1e-9);
    assert_exactly(frame.dropped_ms, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_latest_frames_are_kept_whole),
        cmocka_unit_test(a_series_runs_in_order_from_start_to_end_through_real_readings),
        cmocka_unit_test(thinning_never_hides_a_spike),
        cmocka_unit_test(a_series_starts_when_its_field_first_applies),
        cmocka_unit_test(smoothness_counts_repeats_and_errors_from_the_first_step),
        cmocka_unit_test(movement_in_2d_is_a_distance),
        cmocka_unit_test(a_hitch_is_remembered_whenever_it_came_and_whatever_the_cap_cuts_later),
        cmocka_unit_test(a_hidden_gap_is_a_long_frame_that_loses_no_time),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
