/* Integrators, flights between walls, and the kernels that step crowds. */
#include "physics/flight.h"
#include "testing.h"

static const tsl_shaft FLOOR = {-10, INFINITY, 0.5};

static void assert_flight(tsl_flight actual, double position, double velocity, double tolerance) {
    assert_near(actual.position, position, tolerance);
    assert_near(actual.velocity, velocity, tolerance);
}

static double spring_error(tsl_integrator method, int steps) {
    tsl_motion motion = {{1}, {0}};
    tsl_step_springs(&(tsl_batch){&motion, 1, steps, 1.0 / steps, method}, 1);
    return hypot(motion.position[0] - cos(1), motion.velocity[0] + sin(1));
}

TEST(halving_the_step_shows_each_integrators_order) {
    const double orders[] = {1, 1, 2, 4};
    FOR_EACH_INTEGRATOR(method) {
        assert_near(log2(spring_error(method, 64) / spring_error(method, 128)), orders[method],
                    0.02);
    }
}

TEST(the_bend_describes_each_integrators_step) {
    FOR_EACH_INTEGRATOR(method) {
        tsl_motion motion = {{5}, {3}};
        tsl_step_falling(&(tsl_batch){&motion, 1, 1, 0.5, method}, -8);
        assert_near(motion.position[0], 5 + 3 * 0.5 - tsl_path_bend(method) * 8 * 0.25, 1e-15);
        assert_near(motion.velocity[0], -1, 1e-15);
    }
}

TEST(the_time_of_impact_is_the_first_root_ahead) {
    assert_exactly(tsl_time_of_impact(20, 0, -5), 2);
    assert_exactly(tsl_time_of_impact(0, 10, -5), 2);
    assert_exactly(tsl_time_of_impact(6, -3, 0), 2);
    assert_exactly(tsl_time_of_impact(6, -5, 1), 2);
    assert_exactly(tsl_time_of_impact(0, -1, -5), 0);
    assert_exactly(tsl_time_of_impact(7, -5, 1), INFINITY);
    assert_exactly(tsl_time_of_impact(1, 0, 0), INFINITY);
    /* The school formula loses every digit here. */
    assert_near(tsl_time_of_impact(1e-9, -1e5, -5), 1e-14, 1e-29);
}

/* The slow way: one hop after another. */
static tsl_flight hop_by_hop(double height, const tsl_shaft *shaft, double seconds) {
    double g = -shaft->acceleration, launch = sqrt(2 * g * height);
    seconds += launch / g;
    while (seconds > 2 * launch / g) {
        if (launch < 1e-14) {
            return (tsl_flight){0, 0};
        }
        seconds -= 2 * launch / g;
        launch *= shaft->restitution;
    }
    return (tsl_flight){(launch - g * seconds / 2) * seconds, launch - g * seconds};
}

TEST(a_flight_and_one_long_sweep_match_hopping_one_by_one) {
    const double restitutions[] = {0, 0.01, 0.5, 0.9, 0.999, 1};
    for (int i = 0; i < 6; i++) {
        tsl_shaft shaft = {-10, INFINITY, restitutions[i]};
        for (int tick = 0; tick < 500; tick++) {
            double seconds = tick * 0.10007;
            tsl_flight from = {7, 0}, slow = hop_by_hop(7, &shaft, seconds);
            assert_flight(tsl_flight_exact(from, &shaft, seconds), slow.position, slow.velocity,
                          1e-9);
            assert_flight(tsl_flight_sweep(from, &shaft, 0.5, seconds), slow.position,
                          slow.velocity, 1e-9);
        }
    }
}

TEST(a_sweep_follows_the_integrators_own_path) {
    tsl_flight from = {10, -10};
    /* A straight path lands at 1 s, at 20 m/s; one bent twice too much lands at 0.618 s. */
    assert_flight(tsl_flight_sweep(from, &FLOOR, 0, 1.5), 5, 5, 1e-14);
    double impact = (sqrt(5) - 1) / 2, launch = 5 + 5 * impact, left = 1 - impact;
    assert_flight(tsl_flight_sweep(from, &FLOOR, 1, 1), (launch - 10 * left) * left,
                  launch - 10 * left, 1e-14);
}

TEST(a_sweep_bounces_off_walls_and_lid) {
    tsl_shaft walls = {0, 4, 1}, lid = {-10, 15, 0.5};
    assert_flight(tsl_flight_sweep((tsl_flight){1, 10}, &walls, 0.5, 0.4), 3, -10, 1e-14);
    assert_flight(tsl_flight_sweep((tsl_flight){1, 10}, &walls, 0.5, 0.8), 1, 10, 1e-14);
    assert_flight(tsl_flight_sweep((tsl_flight){0, 20}, &lid, 0.5, 1.5), 11.25, -10, 1e-14);
}

TEST(a_sweep_through_countless_hits_takes_bounded_work) {
    tsl_shaft walls = {0, 4, 1}, elastic = {-10, INFINITY, 1};
    assert_flight(tsl_flight_sweep((tsl_flight){1, 8}, &walls, 0.5, 1e12 + 0.5), 3, -8, 1e-3);
    assert_flight(tsl_flight_sweep((tsl_flight){5, 0}, &elastic, 0.5, 2e11), 5, 0, 1e-3);
    assert_flight(tsl_flight_sweep((tsl_flight){5, 0}, &FLOOR, 0.5, 3.001), 0, 0, 0);
}

static void assert_overlap(double position, double velocity, double to, double rebound) {
    tsl_box box = {{0, 0}, {4, 4}, {0.5, 0.5}, TSL_OVERLAP};
    tsl_motion motion = {{position, 2}, {velocity, 1}};
    tsl_step_boxed(&(tsl_batch){&motion, 1, 1, 1, TSL_VERLET}, &box);
    assert_flight((tsl_flight){motion.position[0], motion.velocity[0]}, to, rebound, 0);
    assert_flight((tsl_flight){motion.position[1], motion.velocity[1]}, 3, 1, 0);
}

TEST(overlap_mirrors_a_body_and_never_leaves_it_outside) {
    assert_overlap(1, -1, 0, -1);
    assert_overlap(1, -3, 2, 1.5);
    assert_overlap(1, 4, 3, -2);
    assert_overlap(1, -10, 0, 5);
    assert_overlap(1, 10, 4, -5);
}

/* More than a tile, and no multiple of any block. */
enum { CROWD = 541, KERNELS = 4 };

static void step_with(int kernel, tsl_batch batch) {
    if (kernel == 0) {
        tsl_step_falling(&batch, -10);
    } else if (kernel == 1) {
        tsl_step_springs(&batch, 30);
    } else {
        tsl_step_boxed(
            &batch, &(tsl_box){{0, -10}, {2, 1}, {1, 0.4}, kernel == 2 ? TSL_OVERLAP : TSL_SWEPT});
    }
}

/* Runs of bodies at rest, and others fast enough to reach the lid. */
static tsl_motion some_motion(uint32_t i) {
    tsl_motion motion = {{fuzzed(1, i), fuzzed(2, i)}, {9 * fuzzed(3, i), 9 * fuzzed(4, i) - 3}};
    return i % 50 < 11 ? (tsl_motion){{0}, {0}} : motion;
}

TEST(a_body_in_a_crowd_moves_as_it_would_alone) {
    static tsl_motion crowd[CROWD];
    for (int kernel = 0; kernel < KERNELS; kernel++) {
        FOR_EACH_INTEGRATOR(method) {
            for (uint32_t i = 0; i < CROWD; i++) {
                crowd[i] = some_motion(i);
            }
            step_with(kernel, (tsl_batch){crowd, CROWD, 50, 0.03, method});
            for (uint32_t i = 0; i < CROWD; i++) {
                tsl_motion alone = some_motion(i);
                for (int step = 0; step < 50; step++) {
                    step_with(kernel, (tsl_batch){&alone, 1, 1, 0.03, method});
                }
                assert_memory_equal(&crowd[i], &alone, sizeof alone);
            }
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(halving_the_step_shows_each_integrators_order),
        cmocka_unit_test(the_bend_describes_each_integrators_step),
        cmocka_unit_test(the_time_of_impact_is_the_first_root_ahead),
        cmocka_unit_test(a_flight_and_one_long_sweep_match_hopping_one_by_one),
        cmocka_unit_test(a_sweep_follows_the_integrators_own_path),
        cmocka_unit_test(a_sweep_bounces_off_walls_and_lid),
        cmocka_unit_test(a_sweep_through_countless_hits_takes_bounded_work),
        cmocka_unit_test(overlap_mirrors_a_body_and_never_leaves_it_outside),
        cmocka_unit_test(a_body_in_a_crowd_moves_as_it_would_alone),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
