/* Native C gives the hashes in tests/fixtures/pinned-hashes.json, as Node and the browsers do. */
#include "testing.h"

#include <stdio.h>

TEST(native_c_gives_the_pinned_hashes) {
    FILE *file = fopen("build/pinned-hashes.bin", "rb");
    assert_non_null(file);
    struct {
        tsl_settings settings;
        uint64_t hash;
    } pinned;
    int cases = 0;
    for (; fread(&pinned, sizeof pinned, 1, file) == 1; cases++) {
        tsl_lane *lane = create(pinned.settings, false);
        tsl_lane_advance(lane, INFINITY, INFINITY);
        assert_int_equal(tsl_world_hash(&lane->world), pinned.hash);
        tsl_lane_destroy(lane);
    }
    assert_int_equal(fclose(file), 0);
    assert_true(cases > 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(native_c_gives_the_pinned_hashes)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
