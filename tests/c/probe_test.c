/* The judge of a page's sites, on changes with closed forms. tests/pages has the real games. */
#include "probe/sites.h"
#include "testing.h"

static const double FPS[TSL_RUN_COUNT] = {60, 60, 144, 30};
static const double SECONDS = 6;

typedef struct {
    double value, speed, owed, smoothed[10];
    int frames;
} body;

/* Moves a body through one frame, and returns how many times its site ran. */
typedef int (*rule)(body *it, double dt);

static tsl_site_verdict judge(tsl_form form, rule step) {
    tsl_site_tally tallies[TSL_RUN_COUNT] = {0};
    for (tsl_run run = 0; run < TSL_RUN_COUNT; run++) {
        tsl_probe_frame frame = {0};
        body it = {.speed = 600};
        for (; frame.seconds < SECONDS; it.frames++) {
            double dt =
                run == TSL_RUN_PROBE ? tsl_probe_frame_ms(60, it.frames) / 1000 : 1 / FPS[run];
            double from = it.value;
            int writes = step(&it, dt);
            tsl_probe_begin_frame(&frame, frame.seconds + dt, it.frames == 0);
            tsl_sample sample = {fabs(it.value - from), writes, 1,        .low = it.value,
                                 .high = it.value,      from,   it.value, 0};
            if (writes > 0) {
                tsl_tally_add(&tallies[run], &frame, &sample);
            }
        }
    }
    return tsl_judge_site(form, tallies, FPS);
}

static int per_frame(body *it, double dt __attribute__((unused))) {
    it->value += 5;
    return 1;
}

static int by_dt(body *it, double dt) {
    it->value += 300 * dt;
    return 1;
}

static int by_dt_twice(body *it, double dt) {
    return by_dt(it, dt * dt);
}

static int by_smoothed_dt(body *it, double dt) {
    it->smoothed[it->frames % 10] = dt;
    for (int i = 0; i < 10; i++) {
        by_dt(it, it->smoothed[i] / 10);
    }
    return 1;
}

static int by_fixed_steps(body *it, double dt) {
    it->owed += dt;
    int steps = (int)(it->owed * 50);
    it->owed -= steps / 50.0;
    it->value += 5 * steps;
    return steps;
}

static int euler_jump(body *it, double dt) {
    it->speed -= 1500 * dt;
    it->value += it->speed * dt;
    return 1;
}

static int exact_jump(body *it, double dt) {
    it->value += 750 * dt * dt;
    return euler_jump(it, dt);
}

/* Takes off 7 ms into the run, so its first frame holds a shorter rise than its second. */
static int late_jump(body *it, double dt) {
    it->owed += dt;
    return exact_jump(it, fmax(0, fmin(dt, it->owed - 0.007)));
}

static int limiter(body *it, double dt) {
    it->owed += dt;
    bool opens = it->owed >= 0.016;
    it->owed = opens ? 0 : it->owed;
    it->value += opens;
    return opens;
}

TEST(the_probe_averages_the_design_rate) {
    double total = 0;
    for (int frame = 0; frame < 2 * TSL_PROBE_BLOCK; frame++) {
        total += tsl_probe_frame_ms(50, frame);
    }
    assert_near(total, 2 * TSL_PROBE_BLOCK * 20, 1e-9);
}

TEST(the_power_of_dt_is_found) {
    tsl_site_verdict ignoring = judge(TSL_FORM_STEP, per_frame);
    assert_int_equal(ignoring.diagnosis, TSL_IGNORES_DT);
    assert_near(ignoring.ratio, 2.4, 1e-12);
    assert_int_equal(judge(TSL_FORM_STEP, by_dt_twice).diagnosis, TSL_EXTRA_DT);
    assert_true(judge(TSL_FORM_STEP, by_dt).uses_dt);
}

TEST(right_changes_pass) {
    const rule rules[] = {by_dt, by_smoothed_dt, by_fixed_steps, exact_jump, late_jump};
    for (size_t i = 0; i < sizeof rules / sizeof *rules; i++) {
        assert_int_equal(judge(TSL_FORM_STEP, rules[i]).severity, TSL_NONE);
    }
    assert_int_equal(judge(TSL_FORM_FUNCTION, by_fixed_steps).severity, TSL_NONE);
}

TEST(a_jump_is_lower_by_half_a_frame_of_its_speed) {
    tsl_site_verdict jump = judge(TSL_FORM_STEP, euler_jump);
    assert_int_equal(jump.severity, TSL_NOTICEABLE);
    assert_near(jump.size, 600 * (1.0 / 30 - 1.0 / 60) / 2, 1e-6);
}

TEST(a_limiter_is_blamed_only_if_something_steps_behind_it) {
    tsl_site_verdict both[] = {judge(TSL_FORM_GATE, limiter), judge(TSL_FORM_STEP, limiter)};
    tsl_site_verdict alone = both[0];
    tsl_judge_sites_together(both, 2);
    tsl_judge_sites_together(&alone, 1);
    assert_near(both[0].ratio, 0.8, 1e-9);
    assert_int_equal(both[0].severity, TSL_NOTICEABLE);
    assert_int_equal(both[1].severity, TSL_NONE);
    assert_int_equal(alone.severity, TSL_NONE);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_probe_averages_the_design_rate),
        cmocka_unit_test(the_power_of_dt_is_found),
        cmocka_unit_test(right_changes_pass),
        cmocka_unit_test(a_jump_is_lower_by_half_a_frame_of_its_speed),
        cmocka_unit_test(a_limiter_is_blamed_only_if_something_steps_behind_it),
    };
    return cmocka_run_group_tests_name("probe", tests, NULL, NULL);
}
