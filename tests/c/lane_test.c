/* However a host drives a lane, and however often, the outcome is the same. */
#include "testing.h"

enum { VARIANTS = 5 };

static tsl_settings variant_of(tsl_scene_id scene, tsl_loop_kind kind, int variant) {
    tsl_settings settings = tsl_settings_default(scene);
    settings.loop = kind;
    settings.seconds = 3.3;
    settings.bodies = tsl_scenes[scene]->uses & TSL_USES(bodies) ? 27 : 1;
    settings.presentation = TSL_INTERPOLATE;
    settings.fps = (const double[]){144, 7, 59.94, 60, 60}[variant];
    settings.contact = variant % 2;
    settings.hitch_ms = variant == 2 ? 300 : 0;
    settings.hide_ms = variant == 2 ? 700 : 0;
    settings.seed = fuzz_seed();
    settings.jitter_ms = variant == 3 ? 20 : 0;
    settings.step_cost_ms = variant == 4 ? 17 : 0;
    return settings;
}

static tsl_lane *eventful(tsl_settings settings, bool is_watched) {
    tsl_lane *lane = create(settings, is_watched);
    schedule(lane, 0.4, TSL_EVENT_KEYS, TSL_KEY_JUMP);
    schedule(lane, 2, TSL_EVENT_HITCH, 120);
    schedule(lane, 2.5, TSL_EVENT_HIDDEN, 900);
    return lane;
}

static void compare_ways_of_running(tsl_settings settings) {
    tsl_lane *by_frame = eventful(settings, true), *lane = eventful(settings, false);
    while (tsl_lane_next_frame(by_frame)) {
    }
    const double budgets[] = {INFINITY, 0, 100, 3000};
    for (int i = 0; i < 4; i++) {
        while (!tsl_lane_advance(lane, INFINITY, budgets[i])) {
        }
        assert_same_lane(lane, by_frame);
        tsl_lane_rewind(lane);
    }
    tsl_lane_rewind(by_frame);
    for (int stop = 0; stop < 10; stop++) {
        tsl_lane_advance(lane, stop * 0.37, INFINITY);
        tsl_lane_advance(by_frame, stop * 0.37, INFINITY);
        assert_same_lane(lane, by_frame);
    }
    tsl_lane_destroy(lane);
    tsl_lane_destroy(by_frame);
}

TEST(budgets_stops_rewinds_and_watching_change_nothing) {
    for (tsl_scene_id scene = 0; scene < TSL_SCENE_COUNT; scene++) {
        FOR_EACH_LOOP(kind) {
            for (int variant = 0; variant < VARIANTS; variant++) {
                compare_ways_of_running(variant_of(scene, kind, variant));
            }
        }
    }
}

TEST(a_budget_bounds_the_work_even_within_a_frame) {
    tsl_settings settings = DEFAULTS(fall);
    settings.bodies = 1000;
    settings.loop = TSL_LOOP_ACCUMULATOR;
    settings.step_hz = 10000;
    for (int fps = 4; fps <= 4000; fps *= 1000) {
        settings.fps = fps;
        tsl_lane *lane = create(settings, false);
        assert_false(tsl_lane_advance(lane, INFINITY, 100000));
        assert_near(tsl_lane_read(lane).steps, 100, 5);
        tsl_lane_destroy(lane);
    }
}

TEST(a_lane_diverges_in_the_same_frame_however_it_is_run) {
    tsl_settings settings = DEFAULTS(spring);
    settings.stiffness = 1e6;
    compare_ways_of_running(settings);
    tsl_lane *lane = create(settings, false);
    tsl_reading before, last = tsl_lane_read(lane);
    do {
        before = last;
        last = next_frame(lane);
    } while (last.status == TSL_RUNNING);
    assert_exactly(last.status, TSL_DIVERGED);
    assert_exactly(last.position[0], before.position[0]);
    assert_true(isfinite(last.energy_ratio) && last.energy_ratio > 1e290);
    assert_same_reading(finish(lane), last);
    assert_same_reading(run(settings), last);
}

TEST(body_0_is_the_same_in_any_crowd_and_the_hash_covers_every_body) {
    const tsl_scene_id scenes[] = {TSL_SCENE_bounce, TSL_SCENE_swarm};
    for (int i = 0; i < 2; i++) {
        tsl_settings settings = tsl_settings_default(scenes[i]);
        tsl_reading alone = run(settings);
        for (int bodies = 2; bodies <= 12; bodies++) {
            uint64_t hashes[2];
            for (int seed = 0; seed < 2; seed++) {
                settings.bodies = bodies;
                settings.seed = seed;
                tsl_lane *lane = create(settings, false);
                hashes[seed] = tsl_world_hash(&lane->world);
                assert_same_reading(finish(lane), alone);
            }
            assert_int_not_equal(hashes[0], hashes[1]);
        }
    }
}

TEST(events_that_arrive_late_on_a_screen_replay_exactly) {
    FOR_EACH_LOOP(kind) {
        tsl_settings settings = variant_of(TSL_SCENE_jump, kind, 0);
        settings.display = TSL_SCREEN;
        tsl_lane *lane = create(settings, false);
        tsl_reading live[150];
        double now = 0;
        for (uint32_t frame = 0; frame < 150; frame++) {
            if (frame % 7 == 3) {
                double late = tsl_max(0, now - 0.04 * fuzzed(1, frame));
                schedule(lane, late, frame % 3, floor(8 * fuzzed(2, frame)));
            }
            tsl_display_offer(&lane->display, 5 + 20 * fuzzed(3, frame));
            live[frame] = next_frame(lane);
            now = live[frame].seconds;
        }
        tsl_lane_rewind(lane);
        for (int frame = 0; frame < 150; frame++) {
            assert_same_reading(next_frame(lane), live[frame]);
        }
        tsl_lane_destroy(lane);
    }
}

TEST(an_event_replaces_those_that_were_to_come_later) {
    tsl_lane *lane = create(DEFAULTS(race), false);
    schedule(lane, 1, TSL_EVENT_HIDDEN, 1000);
    schedule(lane, 5, TSL_EVENT_HIDDEN, 2000);
    schedule(lane, 3, TSL_EVENT_HIDDEN, 4000);
    assert_near(finish(lane).hidden_seconds, 5, 1e-12);
}

/* Runs right from one moment to the other, at a pixel a step. */
static double steps_run(tsl_settings settings, double from, double to) {
    settings.speed = settings.step_hz;
    settings.seconds = 3;
    tsl_lane *lane = create(settings, false);
    schedule(lane, 0, TSL_EVENT_KEYS, 0);
    schedule(lane, from, TSL_EVENT_KEYS, TSL_KEY_RIGHT);
    schedule(lane, to, TSL_EVENT_KEYS, 0);
    return finish(lane).position[0] - settings.speed / 2;
}

TEST(keys_reach_the_same_fixed_step_at_every_rate) {
    tsl_settings jump = DEFAULTS(jump);
    for (int fps = 5; fps <= 250; fps++) {
        jump.fps = fps;
        jump.loop = fps % 2 ? TSL_LOOP_ACCUMULATOR : TSL_LOOP_PACED;
        assert_near(steps_run(jump, 2, 2.205), 13, 1e-9);
        assert_near(steps_run(jump, 2.001, 2.2), 11, 1e-9);
    }
}

TEST(keys_keep_to_true_time_after_the_game_has_left_it) {
    FOR_EACH_LOOP(kind) {
        for (int trouble = 0; trouble < 4; trouble++) {
            tsl_settings jump = DEFAULTS(jump);
            jump.loop = kind;
            jump.hitch_ms = trouble == 0 ? 900 : 0;
            jump.hide_ms = trouble == 1 ? 5000 : 0;
            jump.clock_jump_ms = trouble == 2 ? 5000 : trouble == 3 ? -600 : 0;
            /* The run ends 0.2 s after the key goes down. */
            assert_near(steps_run(jump, 2.8, 9), 12, 1.001);
        }
    }
}

TEST(a_tap_between_two_steps_is_not_lost) {
    tsl_lane *lane = create(DEFAULTS(jump), false);
    schedule(lane, 0, TSL_EVENT_KEYS, 0);
    schedule(lane, 1.001, TSL_EVENT_KEYS, TSL_KEY_JUMP);
    schedule(lane, 1.002, TSL_EVENT_KEYS, 0);
    tsl_reading last = finish(lane);
    assert_near(last.peak, 115, 1e-9);
    assert_exactly(last.position[1], 0);
}

TEST(keys_held_from_the_start_reach_a_step_that_is_longer_than_its_frame) {
    tsl_settings settings = DEFAULTS(jump);
    settings.loop = TSL_LOOP_PER_FRAME;
    settings.fps = 144;
    tsl_lane *lane = create(settings, false);
    schedule(lane, 0, TSL_EVENT_KEYS, TSL_KEY_LEFT);
    tsl_lane_next_frame(lane);
    assert_near(tsl_lane_read(lane).velocity[0], -settings.speed, 0);
    tsl_lane_destroy(lane);
}

TEST(a_key_that_is_told_late_reaches_the_very_next_step) {
    tsl_lane *lane = create(DEFAULTS(jump), false);
    schedule(lane, 0, TSL_EVENT_KEYS, 0);
    tsl_lane_advance(lane, 1, INFINITY);
    schedule(lane, 0.5, TSL_EVENT_KEYS, TSL_KEY_LEFT);
    assert_exactly(next_frame(lane).velocity[0], -200);
    assert_exactly(finish(lane).position[0], 0);
}

TEST(a_budget_counts_frames_that_take_no_step_and_steps_of_a_lone_body) {
    tsl_settings settings = DEFAULTS(fall);
    settings.loop = TSL_LOOP_ACCUMULATOR;
    for (int is_watched = 0; is_watched <= 1; is_watched++) {
        for (int has_many_steps = 0; has_many_steps <= 1; has_many_steps++) {
            settings.step_hz = has_many_steps ? 10000 : 1;
            settings.fps = has_many_steps ? 4 : 100000;
            tsl_lane *lane = create(settings, is_watched);
            assert_false(tsl_lane_advance(lane, INFINITY, 10000));
            assert_near(lane->steps + lane->display.frames, 300, 260);
            tsl_lane_destroy(lane);
        }
    }
}

TEST(a_choice_must_be_one_of_its_options) {
    tsl_settings settings = DEFAULTS(fall);
    settings.scene = TSL_SCENE_COUNT;
    assert_exactly(tsl_settings_check(&settings, 0).code, TSL_OUT_OF_RANGE);
    settings = DEFAULTS(fall);
    settings.integrator = TSL_RK4 + 1;
    assert_exactly(tsl_settings_check(&settings, 0).param, TSL_PARAM_integrator);
}

TEST(a_lane_rewinds_from_the_middle_of_a_frame) {
    tsl_settings settings = variant_of(TSL_SCENE_swarm, TSL_LOOP_ACCUMULATOR, 1);
    tsl_lane *lane = create(settings, true), *fresh = create(settings, true);
    assert_false(tsl_lane_advance(lane, INFINITY, 0));
    tsl_lane_rewind(lane);
    next_frame(lane);
    next_frame(fresh);
    assert_same_lane(lane, fresh);
    assert_same_reading(finish(lane), finish(fresh));
}

TEST(a_recordings_work_is_counted_in_its_own_frames) {
    tsl_settings settings = DEFAULTS(fall);
    settings.display = TSL_RECORDED;
    settings.bodies = 1e6;
    assert_exactly(tsl_settings_check(&settings, 20000).code, TSL_NO_FAULT);
    assert_exactly(tsl_settings_check(&settings, 20001).code, TSL_TOO_MUCH_WORK);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(budgets_stops_rewinds_and_watching_change_nothing),
        cmocka_unit_test(a_budget_bounds_the_work_even_within_a_frame),
        cmocka_unit_test(a_lane_diverges_in_the_same_frame_however_it_is_run),
        cmocka_unit_test(body_0_is_the_same_in_any_crowd_and_the_hash_covers_every_body),
        cmocka_unit_test(events_that_arrive_late_on_a_screen_replay_exactly),
        cmocka_unit_test(an_event_replaces_those_that_were_to_come_later),
        cmocka_unit_test(keys_reach_the_same_fixed_step_at_every_rate),
        cmocka_unit_test(keys_keep_to_true_time_after_the_game_has_left_it),
        cmocka_unit_test(a_tap_between_two_steps_is_not_lost),
        cmocka_unit_test(keys_held_from_the_start_reach_a_step_that_is_longer_than_its_frame),
        cmocka_unit_test(a_key_that_is_told_late_reaches_the_very_next_step),
        cmocka_unit_test(a_budget_counts_frames_that_take_no_step_and_steps_of_a_lone_body),
        cmocka_unit_test(a_choice_must_be_one_of_its_options),
        cmocka_unit_test(a_lane_rewinds_from_the_middle_of_a_frame),
        cmocka_unit_test(a_recordings_work_is_counted_in_its_own_frames),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
