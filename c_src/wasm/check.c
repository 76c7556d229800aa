/*
 * The judge as JavaScript sees it. An instance serves one check, and frees nothing.
 *
 * A column is one quantity on every display, end to end. JavaScript writes each in turn to the same
 * memory, which the traces point into.
 */
#include "wasm/check.def"
#include "check/judge.h"
#include "check/luck.h"
#include "wasm/heap.h"
#include "wasm/record.h"

#include <math.h>

static struct {
    tsl_trace *traces;
    tsl_grade *grades;
    tsl_extent *trees;
    tsl_leeway *leeways;
    double *column, *luck;
    size_t displays, design, rows;
} check;

TSL_EXPORT double check_label(void) {
    return TSL_LABEL;
}

TSL_EXPORT int check_seeds(void) {
    return TSL_SEEDS;
}

/* Returns the column, or NULL if memory ran out. */
TSL_EXPORT double *check_begin(size_t displays, size_t design, size_t rows) {
    check.traces = calloc(displays, sizeof *check.traces);
    check.grades = calloc(displays, sizeof *check.grades);
    check.trees = malloc(2 * rows * sizeof *check.trees);
    check.leeways = malloc(rows * sizeof *check.leeways);
    check.column = calloc(2 * rows, sizeof *check.column);
    check.luck = check.column + rows;
    check.displays = displays;
    check.design = design;
    check.rows = rows;
    return check.traces && check.grades && check.trees && check.leeways ? check.column : NULL;
}

TSL_EXPORT void check_set_display(size_t display, const double *seconds, size_t first_row,
                                  size_t count) {
    check.traces[display] = (tsl_trace){seconds, check.column + first_row, NULL, count};
}

static size_t first_row(size_t display) {
    return (size_t)(check.traces[display].values - check.column);
}

/* Room for one quantity's two tallies: of its values, and of its travel. */
TSL_EXPORT tsl_tally *check_new_tallies(void) {
    return calloc(2 * check.rows, sizeof(tsl_tally));
}

static void tally_displays(tsl_tally *tallies) {
    for (size_t display = 0; display < check.displays; display++) {
        tsl_luck_add(&check.traces[display], &check.traces[check.design],
                     tallies + first_row(display));
    }
}

/* Overwrites the column. */
TSL_EXPORT void check_tally_column(tsl_tally *tallies) {
    tally_displays(tallies);
    for (size_t display = 0; display < check.displays; display++) {
        tsl_luck_travel(&check.traces[display], check.column + first_row(display));
    }
    tally_displays(tallies + check.rows);
}

/* Replaces the column with an average, and returns whether that average is worth judging. */
TSL_EXPORT bool check_average(const tsl_tally *tallies, bool of_travel) {
    double luck = tsl_luck_average(tallies, check.rows, check.column, check.luck);
    if (!of_travel || luck <= TSL_MOSTLY_LUCK) {
        return !of_travel && luck > 0;
    }
    double travel_luck =
        tsl_luck_average(tallies + check.rows, check.rows, check.column, check.luck);
    return luck > 0 || travel_luck > 0;
}

TSL_EXPORT const double *check_judge_column(tsl_role role, double tolerance, double share,
                                            bool is_average, bool is_capped) {
    for (size_t display = 0; display < check.displays; display++) {
        check.traces[display].luck = is_average ? check.luck + first_row(display) : NULL;
    }
    tsl_evidence evidence = {check.traces,  check.grades,           check.trees,
                             check.leeways, check.displays,         check.design,
                             role,          .tolerance = tolerance, .is_capped = is_capped};
    tsl_verdict verdict;
    tsl_judge(&evidence, share, &verdict);
    TSL_RETURN_RECORD(VERDICT, verdict);
}

/* These three are of the column that was judged last. */
TSL_EXPORT const double *check_grade(size_t display) {
    TSL_RETURN_RECORD(GRADE, check.grades[display]);
}

TSL_EXPORT const double *check_gap(size_t display) {
    TSL_RETURN_RECORD(GAP,
                      tsl_trace_gap(&check.traces[display], &check.traces[check.design], INFINITY));
}

TSL_EXPORT const double *check_effect(size_t display) {
    TSL_RETURN_RECORD(EFFECT, tsl_effect_of(&check.traces[display], &check.traces[check.design]));
}
