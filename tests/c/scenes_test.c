/* Each scene's exact answer, against a closed form and against fine steps. */
#include "testing.h"

static tsl_pair exact(tsl_settings settings, double seconds) {
    return tsl_scenes[(int)settings.scene]->exact(&(tsl_stage){.settings = &settings}, seconds);
}

TEST(exact_answers_match_their_closed_forms) {
    assert_near(exact(DEFAULTS(fall), 3)[0], -44.145, 1e-13);
    assert_exactly(exact(DEFAULTS(race), 3)[0], 900);
    assert_near(exact(DEFAULTS(spring), 3)[0], cos(30), 1e-14);
    assert_near(exact(DEFAULTS(follow), 3)[0], pow(0.95, 180), 1e-18);
    assert_near(exact(DEFAULTS(bounce), 10)[0], 46.800445252604, 1e-11);
    assert_near(exact(DEFAULTS(tunnel), 1)[0], 10 - 4.905, 1e-14);
    assert_exactly(exact(DEFAULTS(tunnel), 1.43)[0], 0);
    /* From x = 1 at 4 m/s, off the far wall at 24 m. */
    assert_near(exact(DEFAULTS(swarm), 7)[0], 19, 1e-13);
    assert_near(exact(DEFAULTS(swarm), 4 * sqrt(20 / 9.81))[1], 10, 1e-13);
}

TEST(the_orbit_solves_keplers_equation) {
    tsl_settings orbit = DEFAULTS(orbit);
    for (int tenths = 0; tenths <= 9; tenths++) {
        double e = orbit.eccentricity = tenths / 10.0;
        for (int i = 0; i < 1000; i++) {
            double anomaly = i * TSL_TAU / 250;
            tsl_pair at = exact(orbit, 2 * (anomaly + e * sin(anomaly)) / TSL_TAU);
            assert_near(at[0], cos(anomaly) + e, 1e-13);
            assert_near(at[1], sqrt(1 - e * e) * sin(anomaly), 1e-13);
        }
    }
}

TEST(fine_steps_follow_every_exact_answer) {
    for (tsl_scene_id scene = 0; scene < TSL_SCENE_COUNT; scene++) {
        tsl_settings settings = tsl_settings_default(scene);
        settings.integrator = TSL_RK4;
        settings.contact = TSL_SWEPT;
        settings.smoothing = TSL_SMOOTH_EXPONENTIAL;
        settings.fps = 1000;
        settings.seconds = 7;
        assert_near(finish(create(settings, true)).worst_error, 0, 1e-7);
    }
}

TEST(energy_is_kept_where_nothing_takes_it) {
    for (tsl_scene_id scene = 0; scene < TSL_SCENE_COUNT; scene++) {
        tsl_settings settings = tsl_settings_default(scene);
        settings.integrator = TSL_RK4;
        settings.fps = 1000;
        settings.seconds = 1.3;
        double ratio = run(settings).energy_ratio;
        assert_true(tsl_scenes[scene]->energy ? fabs(ratio - 1) < 1e-8 : isnan(ratio));
    }
}

TEST(a_bounce_keeps_its_share_of_energy_and_an_orbit_shows_a_gain_above_one) {
    tsl_settings settings = DEFAULTS(bounce);
    settings.integrator = TSL_VERLET;
    settings.contact = TSL_SWEPT;
    assert_near(run(settings).energy_ratio, 0.64, 1e-12);
    settings = DEFAULTS(orbit);
    settings.integrator = TSL_EXPLICIT;
    assert_true(run(settings).energy_ratio > 1.2);
}

TEST(linear_smoothing_agrees_at_60_fps_and_overshoots_in_long_frames) {
    tsl_settings follow = DEFAULTS(follow);
    follow.smoothing = TSL_SMOOTH_LINEAR;
    follow.seconds = 1;
    assert_near(run(follow).drift, 0, 1e-15);
    follow.fps = 1;
    assert_near(run(follow).position[0], -2, 1e-14);
    assert_near(run(follow).velocity[0], -3, 1e-14);
}

TEST(the_slab_says_when_it_caught_the_body) {
    tsl_settings tunnel = DEFAULTS(tunnel);
    tunnel.integrator = TSL_VERLET;
    tunnel.loop = TSL_LOOP_ACCUMULATOR;
    tunnel.fps = 7;
    assert_near(run(tunnel).hit_seconds, ceil(60 * sqrt(20 / 9.81)) / 60, 1e-14);
    tunnel.contact = TSL_SWEPT;
    assert_near(run(tunnel).hit_seconds, sqrt(20 / 9.81), 1e-13);
    tunnel.seconds = 1;
    assert_true(isnan(run(tunnel).hit_seconds));
}

TEST(the_hero_reaches_the_ledge_only_with_a_full_jump) {
    tsl_settings jump = DEFAULTS(jump);
    tsl_reading hero = run(jump);
    assert_near(hero.position[1], 114, 1e-12);
    assert_true(hero.position[0] >= 300);
    jump.fps = 30;
    assert_exactly(run(jump).position[0], 200);
}

TEST(a_swept_swarm_stays_in_its_box_and_settles) {
    tsl_settings swarm = DEFAULTS(swarm);
    swarm.bodies = 100;
    swarm.contact = TSL_SWEPT;
    swarm.restitution = 0.5;
    swarm.fps = 5;
    FOR_EACH_INTEGRATOR(method) {
        swarm.integrator = method;
        tsl_lane *lane = create(swarm, false);
        while (tsl_lane_next_frame(lane)) {
            for (size_t i = 0; i < lane->world.crowd.count; i++) {
                tsl_pair at = lane->world.crowd.motions[i].position;
                assert_near(at[0], 12, 12);
                assert_near(at[1], 6, 6);
                assert_true(at[1] == 0 || lane->display.seconds < 5 || method == TSL_EXPLICIT);
            }
        }
        tsl_lane_destroy(lane);
    }
}

TEST(landmarks_give_the_sizes_that_a_drawing_needs) {
    tsl_settings swarm = DEFAULTS(swarm), jump = DEFAULTS(jump), orbit = DEFAULTS(orbit);
    tsl_landmarks box = tsl_scene_landmarks(&swarm), room = tsl_scene_landmarks(&jump);
    assert_true(box.width == 24 && box.height == 12 && box.start_y == 10 && box.start_vx == 4);
    assert_true(room.width == 400 && room.height == 120 && room.start_x == 100);
    assert_true(room.ledge_x == 200 && room.ledge_height == 114);
    tsl_landmarks ellipse = tsl_scene_landmarks(&orbit);
    assert_exactly(ellipse.centre_x + ellipse.width / 2, ellipse.start_x);
    assert_near(ellipse.height, sqrt(3), 1e-15);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(exact_answers_match_their_closed_forms),
        cmocka_unit_test(the_orbit_solves_keplers_equation),
        cmocka_unit_test(fine_steps_follow_every_exact_answer),
        cmocka_unit_test(energy_is_kept_where_nothing_takes_it),
        cmocka_unit_test(a_bounce_keeps_its_share_of_energy_and_an_orbit_shows_a_gain_above_one),
        cmocka_unit_test(linear_smoothing_agrees_at_60_fps_and_overshoots_in_long_frames),
        cmocka_unit_test(the_slab_says_when_it_caught_the_body),
        cmocka_unit_test(the_hero_reaches_the_ledge_only_with_a_full_jump),
        cmocka_unit_test(a_swept_swarm_stays_in_its_box_and_settles),
        cmocka_unit_test(landmarks_give_the_sizes_that_a_drawing_needs),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
