/* The paced loop on exact and on hostile timestamps. tests/node/scoreboard.test.js has the noisy.
 */
#include "paced/tsl_paced.h"
#include "testing.h"

#define STEP_MS (1000.0 / 60)

typedef struct {
    tsl_paced loop;
    tsl_paced_plan last;
    double now_ms;
    int steps, most_steps, renders;
} game;

static void frame_at(game *played, double timestamp_ms) {
    tsl_paced_plan plan = played->last = tsl_paced_frame(&played->loop, timestamp_ms);
    played->steps += plan.steps;
    played->most_steps = plan.steps > played->most_steps ? plan.steps : played->most_steps;
    played->renders += plan.render;
}

static game start_at(tsl_paced_config config, double start_ms) {
    game played = {.now_ms = start_ms};
    assert_int_equal(tsl_paced_init(&played.loop, config), TSL_PACED_OK);
    frame_at(&played, start_ms);
    played.renders = 0;
    return played;
}

static game start(void) {
    return start_at(tsl_paced_defaults(), 0);
}

static void play(game *played, int fps, int seconds) {
    for (int frame = 1; frame <= fps * seconds; frame++) {
        frame_at(played, played->now_ms + frame * 1000.0 / fps);
    }
    played->now_ms += seconds * 1000.0;
}

TEST(ten_seconds_are_600_steps_at_every_rate) {
    const double starts_ms[] = {0, 1234.567, 1.8e12};
    for (size_t i = 0; i < sizeof starts_ms / sizeof *starts_ms; i++) {
        for (int fps = 5; fps <= 1000; fps += i == 0 ? 1 : 7) {
            game played = start_at(tsl_paced_defaults(), starts_ms[i]);
            play(&played, fps, 10);
            assert_int_equal(played.steps, 600);
        }
    }
}

TEST(a_change_of_rate_stays_within_a_step_of_the_clock) {
    const int rates[][2] = {{60, 160}, {160, 60}, {60, 61}, {120, 60}, {30, 240}, {1000, 50}};
    for (size_t i = 0; i < sizeof rates / sizeof *rates; i++) {
        game played = start();
        for (int second = 1; second <= 10; second++) {
            play(&played, rates[i][second > 5], 1);
            assert_near(played.steps, second * 60, 1);
        }
        assert_near(tsl_paced_diagnose(&played.loop).refresh_hz, rates[i][1], 0.01);
        assert_true(tsl_paced_diagnose(&played.loop).missed_frames == 0);
    }
}

TEST(thirty_hertz_is_two_steps_a_frame_from_the_start) {
    game played = start();
    play(&played, 30, 10);
    assert_int_equal(played.steps, 600);
    assert_int_equal(played.most_steps, 2);
    assert_true(tsl_paced_read_ledger(&played.loop).dropped_ms == 0);
}

TEST(one_bad_timestamp_costs_nothing_then_or_later) {
    const double bad_ms[] = {990, 500, -1e9, NAN, INFINITY, -INFINITY, 1e300};
    for (size_t i = 0; i < sizeof bad_ms / sizeof *bad_ms; i++) {
        game played = start();
        play(&played, 60, 1);
        frame_at(&played, bad_ms[i]);
        assert_true(played.last.steps == 0 && played.last.advance_ms == 0);
        play(&played, 60, 1);
        assert_int_equal(played.steps, 120);
        assert_int_equal(played.most_steps, 1);
    }
}

TEST(a_clock_that_is_set_back_carries_on_from_there) {
    game played = start_at(tsl_paced_defaults(), 1e6);
    play(&played, 60, 1);
    frame_at(&played, played.now_ms = 0);
    play(&played, 60, 1);
    assert_int_equal(played.steps, 120);
    assert_int_equal(played.most_steps, 1);
}

TEST(a_stuck_clock_stops_the_game) {
    game played = start();
    play(&played, 50, 1);
    for (int frame = 0; frame < 1000; frame++) {
        frame_at(&played, 1000);
    }
    /* Until the third repeat this could be a 20 ms clock. */
    assert_in_range(played.steps, 60, 62);
}

TEST(a_gap_is_dropped_when_running_and_hidden_when_paused) {
    game running = start();
    play(&running, 60, 1);
    game paused = running;

    frame_at(&running, 61000);
    assert_int_equal(running.last.steps, 15);
    assert_near(running.last.dropped_ms, 59750, 1e-6);

    tsl_paced_pause(&paused.loop);
    tsl_paced_resume(&paused.loop);
    frame_at(&paused, paused.now_ms = 61000);
    assert_true(paused.last.steps == 0 && paused.last.hidden_ms == 60000);
    play(&paused, 60, 1);
    tsl_paced_ledger ledger = tsl_paced_read_ledger(&paused.loop);
    assert_true(paused.steps == 120 && ledger.hidden_ms == 60000 && ledger.dropped_ms == 0);
}

TEST(resuming_a_loop_that_lost_no_frame_hides_nothing) {
    game played = {0};
    tsl_paced_init(&played.loop, tsl_paced_defaults());
    tsl_paced_pause(&played.loop);
    tsl_paced_resume(&played.loop);
    frame_at(&played, 0);
    tsl_paced_resume(&played.loop);
    play(&played, 60, 1);
    assert_int_equal(played.steps, 60);
}

TEST(the_step_limit_reports_what_it_drops) {
    tsl_paced_config config = tsl_paced_defaults();
    config.max_steps = 8;
    game played = start_at(config, 0);
    play(&played, 2, 10);
    assert_true(played.last.steps == 8 && played.last.raw_ms == 500);
    assert_near(played.last.dropped_ms, 500 - 8 * STEP_MS, 1e-6);
    tsl_paced_diagnosis found = tsl_paced_diagnose(&played.loop);
    assert_near(found.speed, 8 * STEP_MS / 500, 1e-6);
    assert_int_equal(found.state, TSL_PACED_OVERLOADED);
}

TEST(the_diagnosis_recovers_from_a_leap) {
    game played = start();
    play(&played, 60, 1);
    frame_at(&played, played.now_ms = 1e12);
    play(&played, 60, 5);
    assert_int_equal(tsl_paced_diagnose(&played.loop).state, TSL_PACED_STEADY);
    assert_int_equal(played.steps, 60 + 15 + 300);
}

TEST(a_short_first_frame_is_not_taken_for_the_refresh_period) {
    game played = start();
    frame_at(&played, played.now_ms = 1);
    play(&played, 50, 2);
    tsl_paced_diagnosis found = tsl_paced_diagnose(&played.loop);
    assert_near(found.refresh_hz, 50, 1e-6);
    assert_true(found.missed_frames == 0);
}

TEST(work_tells_throttling_from_overload) {
    const double work_ms[] = {2, 20};
    const tsl_paced_state expected[] = {TSL_PACED_THROTTLED, TSL_PACED_OVERLOADED};
    for (int i = 0; i < 2; i++) {
        game played = start();
        for (int frame = 1; frame <= 60; frame++) {
            frame_at(&played, frame * 1000.0 / 30);
            tsl_paced_report_work(&played.loop, frame == 30 ? NAN : work_ms[i]);
        }
        assert_int_equal(tsl_paced_diagnose(&played.loop).state, expected[i]);
    }
}

TEST(the_time_scale_changes_the_number_of_steps) {
    const double scales[] = {0.5, 0, 3, 1};
    game played = start();
    for (size_t i = 0; i < sizeof scales / sizeof *scales; i++) {
        played.steps = 0;
        assert_int_equal(tsl_paced_set_time_scale(&played.loop, scales[i]), TSL_PACED_OK);
        play(&played, 144, 2);
        assert_int_equal(played.steps, (int)(120 * scales[i]));
    }
}

TEST(the_render_limit_delivers_the_rate_asked_for) {
    const int rates[] = {30, 60, 75, 144, 240};
    for (size_t i = 0; i < sizeof rates / sizeof *rates; i++) {
        for (int limit = 1; limit <= 150; limit++) {
            tsl_paced_config config = tsl_paced_defaults();
            config.render_hz = limit;
            game played = start_at(config, 0);
            play(&played, rates[i], 10);
            assert_near(played.renders, 10 * fmin(limit, rates[i]), 1);
            assert_int_equal(played.steps, 600);
        }
    }
}

TEST(pausing_early_gives_back_the_steps_that_were_left) {
    game played = start();
    frame_at(&played, 110);
    assert_int_equal(played.last.steps, 6);
    assert_near(tsl_paced_pause_early(&played.loop, 4), 110 - 2 * STEP_MS, 1e-9);
    frame_at(&played, 220);
    assert_true(played.last.steps == 0 && played.last.tick == 2 && played.last.alpha == 0);
    assert_near(tsl_paced_read_ledger(&played.loop).hidden_ms, 220 - 2 * STEP_MS, 1e-9);
    tsl_paced_pause_early(&played.loop, INT32_MAX);
    assert_true(tsl_paced_read_ledger(&played.loop).simulated_ms == 0);
}

TEST(a_first_frame_that_is_a_little_short_still_takes_its_step) {
    const double timestamps_ms[] = {16, 33, 49, 66, 83, 99, 116};
    game played = start();
    for (size_t i = 0; i < sizeof timestamps_ms / sizeof *timestamps_ms; i++) {
        frame_at(&played, timestamps_ms[i]);
        assert_int_equal(played.last.steps, 1);
    }
}

/* Their frames are 10, 20, 20 ms and the like, which a 10 ms clock would give too. */
TEST(frames_that_really_differ_are_shown_as_they_are) {
    const int rates[] = {90, 100, 144, 165};
    for (size_t i = 0; i < sizeof rates / sizeof *rates; i++) {
        game played = start();
        for (int frame = 1; frame <= 600; frame++) {
            frame_at(&played, ceil(frame * rates[i] / 60.0) * 1000 / rates[i]);
            assert_true(frame < 300 || fabs(played.last.advance_ms - played.last.raw_ms) < 1e-3);
        }
    }
}

TEST(a_bad_setting_is_named_and_leaves_a_working_loop) {
    const struct {
        tsl_paced_config config;
        tsl_paced_error error;
    } cases[] = {
        {{0, 250, 8, 60, false}, TSL_PACED_BAD_STEP_HZ},
        {{NAN, 250, 8, 60, false}, TSL_PACED_BAD_STEP_HZ},
        {{30, -1, 8, 60, false}, TSL_PACED_BAD_MAX_FRAME_MS},
        {{30, 250, 1.5, 60, false}, TSL_PACED_BAD_MAX_STEPS},
        {{30, 250, 8, 0, false}, TSL_PACED_BAD_RENDER_HZ},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        game played = {0};
        assert_int_equal(tsl_paced_init(&played.loop, cases[i].config), cases[i].error);
        assert_int_equal(tsl_paced_set_time_scale(&played.loop, -1), TSL_PACED_BAD_TIME_SCALE);
        frame_at(&played, 0);
        play(&played, 60, 1);
        assert_int_equal(played.steps, 60);
    }
}

/* Every sequence of six of these, so that the sanitizers see each after each. */
TEST(no_sequence_of_extremes_breaks_a_plan) {
    const double extremes_ms[] = {0, 1e-300, 1e-3, 17, -1e15, 1e15, NAN};
    const int count = sizeof extremes_ms / sizeof *extremes_ms;
    const tsl_paced_config unlimited = {1e6, INFINITY, INFINITY, INFINITY, true};
    for (int sequence = 0; sequence < (int)pow(count, 6); sequence++) {
        tsl_paced loop;
        tsl_paced_init(&loop, sequence % 2 ? unlimited : tsl_paced_defaults());
        for (int frame = 0, rest = sequence; frame < 6; frame++, rest /= count) {
            tsl_paced_plan plan = tsl_paced_frame(&loop, extremes_ms[rest % count]);
            assert_true(plan.steps >= 0 && plan.alpha >= 0 && plan.alpha <= 1);
            assert_true(isfinite(plan.advance_ms) && isfinite(plan.dropped_ms));
            assert_true(tsl_paced_tick_at(&loop, extremes_ms[frame]) >= plan.tick + plan.steps);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(ten_seconds_are_600_steps_at_every_rate),
        cmocka_unit_test(a_change_of_rate_stays_within_a_step_of_the_clock),
        cmocka_unit_test(thirty_hertz_is_two_steps_a_frame_from_the_start),
        cmocka_unit_test(one_bad_timestamp_costs_nothing_then_or_later),
        cmocka_unit_test(a_clock_that_is_set_back_carries_on_from_there),
        cmocka_unit_test(a_stuck_clock_stops_the_game),
        cmocka_unit_test(a_gap_is_dropped_when_running_and_hidden_when_paused),
        cmocka_unit_test(resuming_a_loop_that_lost_no_frame_hides_nothing),
        cmocka_unit_test(the_step_limit_reports_what_it_drops),
        cmocka_unit_test(the_diagnosis_recovers_from_a_leap),
        cmocka_unit_test(a_short_first_frame_is_not_taken_for_the_refresh_period),
        cmocka_unit_test(work_tells_throttling_from_overload),
        cmocka_unit_test(the_time_scale_changes_the_number_of_steps),
        cmocka_unit_test(the_render_limit_delivers_the_rate_asked_for),
        cmocka_unit_test(pausing_early_gives_back_the_steps_that_were_left),
        cmocka_unit_test(a_first_frame_that_is_a_little_short_still_takes_its_step),
        cmocka_unit_test(frames_that_really_differ_are_shown_as_they_are),
        cmocka_unit_test(a_bad_setting_is_named_and_leaves_a_working_loop),
        cmocka_unit_test(no_sequence_of_extremes_breaks_a_plan),
    };
    return cmocka_run_group_tests_name("paced", tests, NULL, NULL);
}
