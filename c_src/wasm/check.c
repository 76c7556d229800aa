/*
 * The judge as JavaScript sees it. An instance serves one check, and frees nothing.
 *
 * A column is one quantity on every display, end to end. JavaScript writes each in turn to the same
 * memory, which the traces point into.
 */
#include "wasm/check.def"
#include "check/effect.h"
#include "check/judge.h"
#include "check/luck.h"
#include "wasm/heap.h"
#include "wasm/record.h"

#include <math.h>

static struct {
    tsl_trace *traces;
    tsl_grade *grades;
    tsl_verdict *verdicts;
    double *column, *luck;
    size_t displays, design, rows, quantities;
} check;

TSL_EXPORT double check_label(void) {
    return TSL_LABEL;
}

TSL_EXPORT int check_seeds(void) {
    return TSL_SEEDS;
}

/* Returns the column, or NULL if memory ran out. */
TSL_EXPORT double *check_begin(size_t displays, size_t design, size_t rows, size_t quantities) {
    check.traces = calloc(displays, sizeof *check.traces);
    check.grades = calloc(displays, sizeof *check.grades);
    check.verdicts = calloc(quantities, sizeof *check.verdicts);
    check.column = calloc(2 * rows, sizeof *check.column);
    check.luck = check.column + rows;
    check.displays = displays;
    check.design = design;
    check.rows = rows;
    check.quantities = quantities;
    return check.traces && check.grades && check.verdicts ? check.column : NULL;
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

TSL_EXPORT void check_tally_column(tsl_tally *tallies) {
    for (size_t display = 0; display < check.displays; display++) {
        tsl_tally *values = tallies + first_row(display);
        tsl_luck_add(&check.traces[display], values, values + check.rows);
    }
}

/* Replaces the column with an average, and returns whether that average is worth judging. */
TSL_EXPORT bool check_average(const tsl_tally *tallies, bool of_travel) {
    double luck = tsl_luck_average(tallies, check.rows, check.column, check.luck);
    if (of_travel) {
        tsl_luck_average(tallies + check.rows, check.rows, check.column, check.luck);
    }
    return luck > (of_travel ? TSL_MOSTLY_LUCK : 0);
}

TSL_EXPORT bool check_judge_column(size_t quantity, tsl_role role, double tolerance, double share,
                                   bool is_average) {
    for (size_t display = 0; display < check.displays; display++) {
        check.traces[display].luck = is_average ? check.luck + first_row(display) : NULL;
    }
    tsl_evidence evidence = {check.traces, check.grades, check.displays,
                             check.design, role,         .tolerance = tolerance};
    return tsl_judge(&evidence, share, &check.verdicts[quantity]);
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

TSL_EXPORT void check_judge_together(void) {
    tsl_judge_together(check.verdicts, check.quantities);
}

TSL_EXPORT const double *check_verdict(size_t quantity) {
    TSL_RETURN_RECORD(VERDICT, check.verdicts[quantity]);
}
