/* Crowds drawn as pixels. */
#include "lane/plot.h"
#include "testing.h"

enum { WIDTH = 40, HEIGHT = 30, COLOUR = 0x123456 };

static uint32_t pixels[HEIGHT][WIDTH];

static int plot(const tsl_lane *lane, tsl_window window) {
    tsl_plot_crowd(lane, window, COLOUR, &pixels[0][0], WIDTH, HEIGHT);
    int lit = 0;
    for (int i = 0; i < WIDTH * HEIGHT; i++) {
        assert_int_equal(pixels[i / WIDTH][i % WIDTH] & 0xffffff, COLOUR);
        lit += pixels[i / WIDTH][i % WIDTH] >> 24 > 0;
    }
    return lit;
}

static tsl_lane *swarm_of(int count, const tsl_pair *positions) {
    tsl_settings settings = DEFAULTS(swarm);
    settings.bodies = count + 1;
    tsl_lane *lane = create(settings, false);
    for (int i = 0; i < count; i++) {
        lane->world.crowd.motions[i].position = positions[i];
    }
    return lane;
}

TEST(bodies_land_on_their_pixels_with_the_top_row_first_and_crowding_shows) {
    tsl_lane *lane = swarm_of(4, (tsl_pair[]){{0, 30}, {39.9, 0.1}, {7.5, 20.5}, {7.9, 20.1}});
    assert_int_equal(plot(lane, (tsl_window){0, WIDTH, 0, HEIGHT}), 3);
    assert_true(pixels[0][0] >> 24 > 128);
    assert_int_equal(pixels[HEIGHT - 1][WIDTH - 1], pixels[0][0]);
    assert_true(pixels[9][7] > pixels[0][0]);
    tsl_lane_destroy(lane);
}

TEST(bodies_beyond_the_window_are_left_out) {
    tsl_lane *lane =
        swarm_of(6, (tsl_pair[]){{-0.5, 5}, {40, 5}, {5, 30.5}, {5, -0.1}, {NAN, 5}, {5, 1e300}});
    assert_int_equal(plot(lane, (tsl_window){0, WIDTH, 0, HEIGHT}), 0);
    assert_int_equal(plot(lane, (tsl_window){0, 0, 0, 0}), 0);
    tsl_lane_destroy(lane);
}

TEST(every_1d_body_but_body_0_has_a_column) {
    tsl_settings settings = DEFAULTS(bounce);
    for (int bodies = 1; bodies <= 10; bodies++) {
        settings.bodies = bodies;
        tsl_lane *lane = create(settings, false);
        assert_int_equal(plot(lane, (tsl_window){-0.5, 1.5, 0, 101}), bodies - 1);
        tsl_lane_destroy(lane);
    }
}

TEST(the_crowd_is_drawn_at_the_moment_shown) {
    tsl_settings settings = DEFAULTS(swarm);
    settings.bodies = 2;
    settings.loop = TSL_LOOP_ACCUMULATOR;
    settings.presentation = TSL_EXTRAPOLATE;
    settings.step_hz = 1;
    tsl_lane *lane = create(settings, false);
    tsl_lane_advance(lane, 1.5, INFINITY);
    lane->world.crowd.motions[0] = (tsl_motion){{0.5, 29.5}, {10, -4}};
    assert_int_equal(plot(lane, (tsl_window){0, WIDTH, 0, HEIGHT}), 1);
    assert_true(pixels[2][5] >> 24 > 0);
    tsl_lane_destroy(lane);
}

TEST(a_pixel_is_half_opaque_at_twice_the_mean_density) {
    static tsl_pair positions[WIDTH * HEIGHT - 1] = {{0.5, 29.5}, {0.5, 29.5}};
    tsl_lane *lane = swarm_of(WIDTH * HEIGHT - 1, positions);
    plot(lane, (tsl_window){0, WIDTH, 0, HEIGHT});
    assert_int_equal(pixels[0][0] >> 24, 127);
    tsl_lane_destroy(lane);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(bodies_land_on_their_pixels_with_the_top_row_first_and_crowding_shows),
        cmocka_unit_test(bodies_beyond_the_window_are_left_out),
        cmocka_unit_test(every_1d_body_but_body_0_has_a_column),
        cmocka_unit_test(the_crowd_is_drawn_at_the_moment_shown),
        cmocka_unit_test(a_pixel_is_half_opaque_at_twice_the_mean_density),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
