/* When frames end and what the clock says, as seen by a lane with a variable step. */
#include "testing.h"

static tsl_settings at_100_fps(void) {
    tsl_settings settings = DEFAULTS(race);
    settings.fps = 100;
    return settings;
}

/* 100 s hold 8,000 frames or more, so that the bounds on chance below hold for any seed. */
static tsl_settings long_and_seeded(void) {
    tsl_settings settings = at_100_fps();
    settings.seconds = 100;
    settings.seed = fuzz_seed();
    return settings;
}

typedef struct {
    double least, most, count; /* frame lengths in ms, and how many were over 15 */
    tsl_reading last;
} frames_seen;

/* The last frame is left out, as it may be cut short. */
static frames_seen watch(tsl_settings settings) {
    tsl_lane *lane = create(settings, false);
    frames_seen seen = {.least = INFINITY, .most = -INFINITY};
    while ((seen.last = next_frame(lane)).status == TSL_RUNNING) {
        seen.least = fmin(seen.least, seen.last.frame_ms);
        seen.most = fmax(seen.most, seen.last.frame_ms);
        seen.count += seen.last.frame_ms > 15;
    }
    tsl_lane_destroy(lane);
    return seen;
}

TEST(every_whole_rate_gives_that_many_frames_a_second) {
    tsl_settings settings = at_100_fps();
    for (int fps = 1; fps <= 500; fps++) {
        settings.fps = fps;
        tsl_reading last = run(settings);
        assert_exactly(last.frames, 10 * fps);
        assert_exactly(last.frame_ms, 1000 * (1.0 / fps));
    }
}

TEST(the_last_frame_is_cut_to_end_on_time) {
    tsl_settings settings = at_100_fps();
    settings.seconds = 0.034;
    tsl_reading last = run(settings);
    assert_exactly(last.frames, 4);
    assert_exactly(last.seconds, 0.034);
    assert_near(last.frame_ms, 4, 1e-12);
}

TEST(jitter_lengthens_frames_evenly_by_seed) {
    tsl_settings settings = long_and_seeded();
    settings.jitter_ms = 4;
    frames_seen seen = watch(settings);
    assert_near(seen.least, 10.02, 0.02);
    assert_near(seen.most, 13.98, 0.02);
    assert_near(seen.last.frames, 100000 / 12.0, 53); /* six standard deviations */
    assert_near(seen.last.wall_seconds, 100, 1e-12);
    settings.seed = fuzz_seed() ^ 1;
    assert_true(watch(settings).least != seen.least);
}

TEST(a_missed_frame_lasts_two_refreshes) {
    tsl_settings settings = long_and_seeded();
    settings.missed = 0.25;
    frames_seen seen = watch(settings);
    assert_exactly(seen.least, 10);
    assert_exactly(seen.most, 20);
    assert_near(seen.count / seen.last.frames, 0.25, 0.03); /* six standard deviations */
}

TEST(a_coarse_clock_rounds_timestamps_down) {
    tsl_settings settings = at_100_fps();
    settings.clock_tick_ms = 4;
    tsl_lane *lane = create(settings, false);
    assert_exactly(next_frame(lane).frame_ms, 8);
    assert_exactly(next_frame(lane).frame_ms, 12);
    assert_near(finish(lane).wall_seconds, 10, 1e-12);
    settings.phase_ms = 2;
    lane = create(settings, false);
    assert_exactly(next_frame(lane).frame_ms, 12);
    tsl_lane_destroy(lane);
}

TEST(late_readings_do_not_add_up_or_turn_time_back) {
    tsl_settings settings = long_and_seeded();
    settings.lateness_ms = 2;
    frames_seen seen = watch(settings);
    assert_near(seen.least, 8.1, 0.1);
    assert_near(seen.most, 11.9, 0.1);
    assert_near(seen.last.wall_seconds, 100, 0.002);
    settings.lateness_ms = 500;
    assert_exactly(watch(settings).least, 0);
}

TEST(a_hitch_comes_in_the_frame_under_way_and_can_repeat) {
    tsl_settings settings = at_100_fps();
    settings.hitch_ms = 50;
    tsl_lane *lane = create(settings, false);
    tsl_lane_advance(lane, 1.05, INFINITY);
    assert_exactly(tsl_lane_read(lane).frames, 100);
    assert_near(next_frame(lane).frame_ms, 60, 1e-12);
    assert_exactly(finish(lane).frames, 995);
    settings.hitch_every = 2;
    assert_exactly(watch(settings).count, 5);
}

TEST(a_hidden_gap_is_on_the_clock_but_no_part_of_the_run) {
    tsl_settings settings = at_100_fps();
    settings.hide_ms = 3000;
    settings.hitch_every = 2;
    frames_seen seen = watch(settings);
    assert_near(seen.most, 3010, 1e-9);
    assert_exactly(seen.last.frames, 1000);
    assert_near(seen.last.wall_seconds, 13, 1e-12);
}

TEST(a_correction_moves_the_clock_once) {
    tsl_settings settings = at_100_fps();
    settings.clock_jump_ms = -500;
    for (int tick = 0; tick <= 1; tick++) {
        settings.clock_tick_ms = tick;
        frames_seen seen = watch(settings);
        assert_near(seen.least, -490, 1e-9);
        assert_near(seen.last.wall_seconds, 9.5, 1e-12);
    }
}

TEST(a_frame_lasts_as_long_as_the_last_ones_work) {
    tsl_settings settings = at_100_fps();
    settings.render_cost_ms = 9;
    assert_exactly(run(settings).frames, 1000);
    settings.render_cost_ms = 20;
    assert_exactly(run(settings).frames, 500);
    settings.step_cost_ms = 5;
    frames_seen seen = watch(settings);
    assert_exactly(seen.least, 20);
    assert_exactly(seen.most, 25);
}

TEST(a_recording_plays_to_its_end) {
    tsl_settings settings = at_100_fps();
    settings.display = TSL_RECORDED;
    const double lengths[] = {16, 0, 250, 7};
    tsl_fault fault;
    tsl_lane *lane = tsl_lane_create(&settings, lengths, 4, false, &fault);
    for (int i = 0; i < 4; i++) {
        assert_exactly(next_frame(lane).frame_ms, lengths[i]);
    }
    assert_false(tsl_lane_next_frame(lane));
    assert_exactly(finish(lane).status, TSL_OK);
}

static double frames_after_offer(tsl_lane *lane, double length_ms, double until) {
    tsl_display_offer(&lane->display, length_ms);
    assert_true(tsl_lane_advance(lane, until, INFINITY));
    return tsl_lane_read(lane).frames;
}

static tsl_lane *screen(void) {
    tsl_settings settings = DEFAULTS(spring);
    settings.display = TSL_SCREEN;
    return create(settings, false);
}

TEST(a_screen_takes_each_real_frame_once_though_the_host_is_off_by_a_little) {
    tsl_lane *lane = screen();
    assert_true(tsl_lane_advance(lane, 1, INFINITY));
    double now = 0;
    for (uint32_t frame = 1; frame <= 300; frame++) {
        double ms = 15 + 3 * fuzzed(1, frame);
        now += ms / 1000;
        assert_exactly(frames_after_offer(lane, ms, now + (frame % 2 ? 0.005 : -0.005)), frame);
        assert_near(tsl_lane_read(lane).frame_ms, ms, 1e-12);
    }
    tsl_lane_destroy(lane);
}

TEST(a_screen_waits_in_slow_motion_and_repeats_its_frame_to_catch_up) {
    tsl_lane *lane = screen();
    assert_exactly(frames_after_offer(lane, 20, 0.002), 0);
    assert_exactly(frames_after_offer(lane, 20, 1), 50);
    assert_exactly(frames_after_offer(lane, 0, 2), 51);
    assert_exactly(frames_after_offer(lane, NAN, 2), 51);
    assert_exactly(frames_after_offer(lane, -5, 2), 51);
    tsl_lane_destroy(lane);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_whole_rate_gives_that_many_frames_a_second),
        cmocka_unit_test(the_last_frame_is_cut_to_end_on_time),
        cmocka_unit_test(jitter_lengthens_frames_evenly_by_seed),
        cmocka_unit_test(a_missed_frame_lasts_two_refreshes),
        cmocka_unit_test(a_coarse_clock_rounds_timestamps_down),
        cmocka_unit_test(late_readings_do_not_add_up_or_turn_time_back),
        cmocka_unit_test(a_hitch_comes_in_the_frame_under_way_and_can_repeat),
        cmocka_unit_test(a_hidden_gap_is_on_the_clock_but_no_part_of_the_run),
        cmocka_unit_test(a_correction_moves_the_clock_once),
        cmocka_unit_test(a_frame_lasts_as_long_as_the_last_ones_work),
        cmocka_unit_test(a_recording_plays_to_its_end),
        cmocka_unit_test(a_screen_takes_each_real_frame_once_though_the_host_is_off_by_a_little),
        cmocka_unit_test(a_screen_waits_in_slow_motion_and_repeats_its_frame_to_catch_up),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
