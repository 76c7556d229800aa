/* What each loop makes of a frame, and its ledger. */
#include "testing.h"

static tsl_settings with_loop(tsl_loop_kind kind) {
    tsl_settings settings = DEFAULTS(race);
    settings.loop = kind;
    settings.fps = settings.step_hz = 64; /* exact in binary */
    return settings;
}

TEST(the_ledger_balances_after_every_frame_of_a_bad_day) {
    FOR_EACH_LOOP(kind) {
        for (int variant = 0; variant < 8; variant++) {
            tsl_settings settings = with_loop(kind);
            settings.seed = fuzz_seed();
            settings.jitter_ms = 9;
            settings.hitch_ms = 400;
            settings.hitch_every = 3;
            settings.hide_ms = 2000;
            settings.max_steps = 7;
            settings.when_hidden = variant & 1;
            settings.clock_tick_ms = variant & 2;
            settings.clock_jump_ms = variant & 4 ? -2500 : 800;
            tsl_lane *lane = create(settings, false);
            while (tsl_lane_next_frame(lane)) {
                tsl_reading reading = tsl_lane_read(lane);
                assert_near(ledger_gap(&reading), 0, 1e-9);
            }
            tsl_lane_destroy(lane);
        }
    }
}

TEST(ignoring_dt_gains_time_on_a_fast_screen) {
    tsl_settings settings = with_loop(TSL_LOOP_PER_FRAME);
    settings.fps = 128;
    tsl_reading last = run(settings);
    assert_exactly(last.gained_seconds, 10);
    assert_exactly(last.game_speed, 2);
    assert_exactly(last.drift, 3000);
    assert_exactly(last.error, 0);
}

TEST(a_cap_drops_the_rest_of_a_long_frame) {
    tsl_settings settings = with_loop(TSL_LOOP_CAPPED);
    settings.fps = 10;
    settings.dt_cap_ms = 25;
    tsl_reading last = run(settings);
    assert_near(last.frame_ms, 100, 1e-12);
    assert_near(last.used_ms, 25, 1e-12);
    assert_near(last.dropped_seconds, 7.5, 1e-12);
    assert_near(last.game_speed, 0.25, 1e-12);
}

TEST(an_accumulator_carries_the_remainder_as_alpha) {
    tsl_settings settings = with_loop(TSL_LOOP_ACCUMULATOR);
    settings.fps = 256;
    tsl_lane *lane = create(settings, false);
    for (int frame = 1; frame <= 9; frame++) {
        tsl_reading reading = next_frame(lane);
        assert_exactly(reading.frame_steps, frame % 4 == 0);
        assert_exactly(reading.alpha, frame % 4 / 4.0);
        assert_exactly(reading.pending_seconds, frame % 4 / 256.0);
    }
    tsl_lane_destroy(lane);
}

TEST(fixed_step_loops_obey_the_frame_cap_and_the_step_limit) {
    for (tsl_loop_kind kind = TSL_LOOP_ACCUMULATOR; kind <= TSL_LOOP_PACED; kind++) {
        tsl_settings settings = with_loop(kind);
        settings.fps = 2;
        assert_near(run(settings).frame_steps, 16, 0);
        assert_near(run(settings).dropped_seconds, 5, 0.02);
        settings.max_steps = 4;
        assert_near(run(settings).used_ms, 62.5, 1e-6);
        assert_near(run(settings).dropped_seconds, 8.75, 0.02);
    }
}

TEST(a_pause_books_hidden_time_and_nothing_jumps) {
    FOR_EACH_LOOP(kind) {
        tsl_settings settings = with_loop(kind);
        settings.hide_ms = 4000;
        tsl_reading last = run(settings);
        assert_exactly(last.hidden_seconds, 4);
        assert_near(last.simulated_seconds, 10, 1e-9);
        assert_near(last.game_speed, 1, 1e-9);
    }
}

TEST(without_a_pause_each_loop_meets_the_gap_in_its_own_way) {
    const double extra[] = {0, 4, 1.0 / 30 - 1.0 / 64, 15.0 / 64, 15.0 / 64};
    FOR_EACH_LOOP(kind) {
        tsl_settings settings = with_loop(kind);
        settings.hide_ms = 4000;
        settings.when_hidden = TSL_HIDDEN_RUN;
        tsl_reading last = run(settings);
        assert_exactly(last.hidden_seconds, 0);
        assert_near(last.simulated_seconds, 10 + extra[kind],
                    kind == TSL_LOOP_PACED ? 0.02 : 1e-12);
    }
}

TEST(presentations_draw_the_latest_step_one_step_ago_or_now) {
    tsl_settings settings = with_loop(TSL_LOOP_ACCUMULATOR);
    settings.fps = 256;
    settings.seconds = 1 + 1.0 / 256;
    const double moments[] = {1, settings.seconds - 1.0 / 64, settings.seconds};
    for (int presentation = TSL_LATEST; presentation <= TSL_EXTRAPOLATE; presentation++) {
        settings.presentation = presentation;
        tsl_reading last = run(settings);
        assert_exactly(last.shown_seconds, moments[presentation]);
        assert_exactly(last.shown[0], 300 * moments[presentation]);
        assert_exactly(last.error, 0);
    }
}

TEST(a_huge_first_frame_on_a_coarse_clock_does_not_send_paced_far_ahead) {
    tsl_settings settings = with_loop(TSL_LOOP_PACED);
    settings.max_frame_ms = INFINITY;
    settings.clock_tick_ms = 1000;
    settings.clock_jump_ms = 3600000;
    settings.trouble_at = 0;
    assert_near(run(settings).gained_seconds, 0, 1.01);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_ledger_balances_after_every_frame_of_a_bad_day),
        cmocka_unit_test(ignoring_dt_gains_time_on_a_fast_screen),
        cmocka_unit_test(a_cap_drops_the_rest_of_a_long_frame),
        cmocka_unit_test(an_accumulator_carries_the_remainder_as_alpha),
        cmocka_unit_test(fixed_step_loops_obey_the_frame_cap_and_the_step_limit),
        cmocka_unit_test(a_pause_books_hidden_time_and_nothing_jumps),
        cmocka_unit_test(without_a_pause_each_loop_meets_the_gap_in_its_own_way),
        cmocka_unit_test(presentations_draw_the_latest_step_one_step_ago_or_now),
        cmocka_unit_test(a_huge_first_frame_on_a_coarse_clock_does_not_send_paced_far_ahead),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
