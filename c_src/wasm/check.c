/* The frame-rate check as JavaScript sees it. An instance serves one check, and frees nothing. */
#include "check/judge.h"
#include "wasm/heap.h"

static struct {
    tsl_trace *traces;
    tsl_finding *findings;
    tsl_verdict *verdicts;
    size_t displays, quantities;
} check;

static double answer[12];

TSL_EXPORT double check_finest_fps(void) {
    return TSL_FINEST_FPS;
}

TSL_EXPORT double check_label(void) {
    return TSL_LABEL;
}

TSL_EXPORT size_t check_times(const double *lengths_ms, size_t frames, double seconds,
                              double *times, size_t capacity, size_t most) {
    return tsl_trace_times(lengths_ms, frames, seconds, times, capacity, most);
}

TSL_EXPORT bool check_begin(size_t displays, size_t quantities) {
    check.traces = calloc(displays, sizeof *check.traces);
    check.findings = calloc(displays, sizeof *check.findings);
    check.verdicts = calloc(quantities, sizeof *check.verdicts);
    check.displays = displays;
    check.quantities = quantities;
    return check.traces && check.findings && check.verdicts;
}

TSL_EXPORT void check_set_trace(size_t display, const double *seconds, const double *values,
                                size_t count) {
    check.traces[display] = (tsl_trace){seconds, values, count};
}

/* Judges the values that the traces now point at. */
TSL_EXPORT void check_judge(size_t quantity, double tolerance, bool is_listed) {
    check.verdicts[quantity] =
        tsl_judge(check.traces, check.findings, check.displays, tolerance, is_listed);
}

/* Of the quantity judged last. */
TSL_EXPORT const double *check_finding(size_t display) {
    const tsl_finding *it = &check.findings[display];
    answer[0] = it->agreement;
    answer[1] = it->gap.worst;
    answer[2] = it->gap.seconds;
    return answer;
}

TSL_EXPORT void check_judge_together(void) {
    tsl_judge_together(check.verdicts, check.quantities);
}

TSL_EXPORT const double *check_verdict(size_t quantity) {
    const tsl_verdict *it = &check.verdicts[quantity];
    answer[0] = it->diagnosis;
    answer[1] = it->agreement;
    answer[2] = (double)it->worst;
    answer[3] = it->gap.seconds;
    answer[4] = it->gap.value;
    answer[5] = it->gap.expected;
    answer[6] = it->spread;
    answer[7] = it->scale.range;
    answer[8] = it->order;
    answer[9] = it->escapes_on_hitch;
    return answer;
}
