/* The core's own arithmetic, against the C library's. */
#include "base/hash.h"
#include "testing.h"

TEST(exp_matches_libm) {
    for (int i = -7000; i <= 7000; i++) {
        double x = i / 10.0003;
        assert_near(tsl_exp(x) / exp(x), 1, 4e-16 * (1 + fabs(x)));
    }
    assert_exactly(tsl_exp(0), 1);
    assert_exactly(tsl_exp(-INFINITY), 0);
    assert_exactly(tsl_exp(1e300), INFINITY);
    assert_true(isnan(tsl_exp(NAN)));
}

TEST(log_matches_libm) {
    for (int i = -7400; i <= 7000; i++) {
        double x = exp(i / 10.0003);
        assert_near(tsl_log(x), log(x), 5e-16 * fabs(log(x)));
    }
    assert_near(tsl_log(1 - 1e-12), log(1 - 1e-12), 1e-27);
}

TEST(circle_matches_libm) {
    for (int i = -3000; i <= 3000; i++) {
        double turns = i / 1024.0;
        for (int whole = 0; whole <= 1000000; whole += 1000000) {
            tsl_pair point = tsl_circle(turns + whole);
            assert_near(point[0], cos(TSL_TAU * turns), 3e-15);
            assert_near(point[1], sin(TSL_TAU * turns), 3e-15);
        }
    }
}

TEST(a_sum_keeps_what_rounding_would_lose) {
    tsl_sum sum = {0};
    for (int i = 0; i < 100000; i++) {
        tsl_sum_add(&sum, 0.1);
        tsl_sum_add(&sum, 0.3);
    }
    assert_near(sum.total, 40000, 1e-11);
}

TEST(a_sum_is_the_same_in_batches) {
    tsl_sum singly = {0}, batched = {0};
    for (int batch = 1; batch < 200; batch++) {
        double term = 1.0 / (7 + (batch >> 2));
        tsl_sum_repeat(&batched, term, batch);
        for (int i = 0; i < batch; i++) {
            tsl_sum_add(&singly, term);
        }
        assert_exactly(batched.total, singly.total);
    }
}

/* Over a million draws the mean has a standard deviation of 0.00029, and each covariance one of
 * 0.000083. The bounds are six or more of those. */
TEST(random_numbers_are_even_and_unrelated) {
    enum { DRAWS = 1000000 };
    double mean = 0, with_next = 0, with_other_seed = 0;
    for (uint32_t i = 0; i < DRAWS; i++) {
        double centred = fuzzed(0, i) - 0.5;
        assert_true(centred >= -0.5 && centred < 0.5);
        mean += centred / DRAWS;
        with_next += centred * (fuzzed(0, i + 1) - 0.5) / DRAWS;
        with_other_seed += centred * (fuzzed(1, i) - 0.5) / DRAWS;
    }
    assert_near(mean, 0, 0.002);
    assert_near(with_next, 0, 0.0005);
    assert_near(with_other_seed, 0, 0.0005);
}

static uint64_t hash_of(double first, double second) {
    return tsl_hash_finish(tsl_hash_add(tsl_hash_add(TSL_HASH_START, first), second));
}

TEST(a_hash_sees_order_signs_and_last_bits_but_not_which_nan) {
    assert_int_not_equal(hash_of(1, 2), hash_of(2, 1));
    assert_int_not_equal(hash_of(1, 2), hash_of(-1, -2));
    assert_true(__builtin_popcountll(hash_of(1, 2) ^ hash_of(1, nextafter(2, 3))) > 16);
    assert_int_equal(hash_of(1, NAN), hash_of(1, -NAN));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(exp_matches_libm),
        cmocka_unit_test(log_matches_libm),
        cmocka_unit_test(circle_matches_libm),
        cmocka_unit_test(a_sum_keeps_what_rounding_would_lose),
        cmocka_unit_test(a_sum_is_the_same_in_batches),
        cmocka_unit_test(random_numbers_are_even_and_unrelated),
        cmocka_unit_test(a_hash_sees_order_signs_and_last_bits_but_not_which_nan),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
