#include "check/judge.h"

#include "base/numeric.h"

#include <float.h>
#include <math.h>

/* A tolerance is a share of the range in the first 10 s, so a longer run does not loosen it. */
static const double RANGE_SECONDS = 10;

/* No game means anything by less: a total that should be zero has this much noise. */
static const double LEAST_ROUNDING = 1e-9;

/* A quantity within this of the time, in seconds, is the game's clock. */
static const double CLOCK_ERROR = 1e-6;

/* Fixed steps come at least this often a second. Anything rarer is a timer. */
static const double SLOWEST_FIXED_STEP = 20;

/* Sets `is_whole` and `rounding`, and returns whether the quantity is just the time. */
static bool measure_character(tsl_evidence *evidence) {
    const tsl_trace *finest = &evidence->traces[TSL_AT_480];
    bool is_single = true;
    bool is_clock = true;
    double size = 0;
    evidence->is_whole = true;
    for (size_t i = 0; i < finest->count; i++) {
        double value = finest->values[i];
        double passed = value - finest->values[0];
        if (tsl_is_number(value)) {
            size = tsl_max(size, fabs(value));
            evidence->is_whole &= value == floor(value);
            is_single &= fabs(value) < FLT_MAX && value == (float)value;
            is_clock &= fabs(passed - finest->seconds[i]) < CLOCK_ERROR ||
                        fabs(passed / 1000 - finest->seconds[i]) < CLOCK_ERROR;
        }
    }
    /* Each frame rounds once. In a Float32Array the errors are large, but mostly cancel. */
    double frames = (double)finest->count;
    double error = is_single && !evidence->is_whole ? FLT_EPSILON * sqrt(frames) * 4
                                                    : DBL_EPSILON * frames * 4;
    evidence->rounding = tsl_max(LEAST_ROUNDING, error * size);
    return is_clock;
}

/* A hitch makes every fault look huge, so other displays are shown only if they alone break. */
static size_t last_shown(const tsl_evidence *evidence, const tsl_verdict *verdict) {
    for (size_t display = TSL_AT_480; display <= TSL_AT_30; display++) {
        if (evidence->grades[display].severity >= verdict->severity) {
            return TSL_AT_30;
        }
    }
    return evidence->count - 1;
}

static void describe_worst(const tsl_evidence *evidence, tsl_verdict *verdict) {
    const tsl_trace *design = &evidence->traces[evidence->design];
    size_t last = last_shown(evidence, verdict);
    tsl_gap worst = {.worst = -1};
    for (size_t display = TSL_AT_480; display <= last; display++) {
        const tsl_grade *grade = &evidence->grades[display];
        const tsl_trace *trace = &evidence->traces[display];
        bool counts = verdict->severity == TSL_NOTICEABLE ? grade->severity == TSL_NOTICEABLE
                                                          : grade->agreement != TSL_LOSES_TIME;
        tsl_gap gap = counts ? tsl_trace_gap(trace, design, INFINITY) : worst;
        size_t lost = tsl_trace_first_lost(trace);
        if (lost < trace->count) {
            double then = trace->seconds[lost];
            gap = (tsl_gap){0, INFINITY, then, trace->values[lost],
                            design->values[tsl_trace_seek(design, 0, then)]};
        }
        if (gap.worst > worst.worst) {
            worst = gap;
            verdict->worst = display;
        }
    }
    double low = tsl_min(worst.value, worst.expected);
    double high = tsl_max(worst.value, worst.expected);
    for (size_t display = TSL_AT_480; display <= TSL_AT_30; display++) {
        const tsl_trace *trace = &evidence->traces[display];
        double value =
            tsl_trace_between(trace, tsl_trace_seek(trace, 0, worst.seconds), worst.seconds);
        low = tsl_min(low, value);
        high = tsl_is_number(value) ? tsl_max(high, value) : high;
    }
    verdict->seconds = worst.seconds;
    verdict->value = worst.value;
    verdict->expected = worst.expected;
    verdict->spread = tsl_is_number(worst.value) && tsl_is_number(high) ? high - low : NAN;
}

/* Off the grid of 480 fps no value repeats exactly, so those displays follow the others' grade. */
static void gather_grades(const tsl_evidence *evidence, tsl_verdict *verdict) {
    for (size_t display = TSL_AT_480; display < evidence->count; display++) {
        tsl_severity severity = evidence->grades[display].severity;
        verdict->severity = severity > verdict->severity ? severity : verdict->severity;
    }
    for (size_t display = TSL_AT_480; display < evidence->count; display++) {
        tsl_grade *grade = &evidence->grades[display];
        if (grade->agreement == TSL_DIFFERS && verdict->severity == TSL_NONE) {
            grade->agreement = TSL_WITHIN_A_FRAME;
        } else if (grade->agreement == TSL_DIFFERS && grade->severity == TSL_NONE) {
            grade->severity = TSL_SLIGHT;
        }
        verdict->agreement =
            grade->agreement > verdict->agreement ? grade->agreement : verdict->agreement;
        verdict->loses_time |= grade->agreement == TSL_LOSES_TIME;
        verdict->misses_events |= grade->ends_behind && evidence->is_whole;
    }
}

bool tsl_judge(tsl_evidence *evidence, double share, tsl_verdict *verdict) {
    const tsl_trace *design = &evidence->traces[evidence->design];
    const tsl_trace *finest = &evidence->traces[TSL_AT_480];
    bool is_clock = measure_character(evidence);
    double early_range = tsl_extent_size(tsl_trace_extent(design, 0, RANGE_SECONDS));
    evidence->tolerance = tsl_max(evidence->tolerance + share * early_range, evidence->rounding);
    if (!tsl_grade_displays(evidence)) {
        return false;
    }
    *verdict = (tsl_verdict){.order = NAN};
    gather_grades(evidence, verdict);
    if (verdict->agreement != TSL_TIGHT && !tsl_is_repeatable(evidence)) {
        verdict->severity = TSL_NOTICEABLE;
        verdict->agreement = TSL_DIFFERS;
        evidence->grades[TSL_AT_60].severity = TSL_NOTICEABLE;
    }
    if (verdict->severity != TSL_NONE) {
        tsl_cause cause = tsl_diagnose(evidence);
        verdict->diagnosis = cause.diagnosis;
        verdict->order = cause.order;
    }
    describe_worst(evidence, verdict);
    double changes = tsl_trace_changes(finest);
    verdict->range = tsl_extent_size(tsl_trace_extent(design, 0, INFINITY));
    verdict->is_stepped = 2 * changes < (double)finest->count;
    verdict->has_fixed_step = changes >= SLOWEST_FIXED_STEP * finest->seconds[finest->count - 1] &&
                              fabs(changes - tsl_trace_changes(&evidence->traces[TSL_AT_240])) <= 1;
    bool is_motion = !evidence->is_whole && !is_clock && verdict->range > evidence->tolerance;
    verdict->keeps_time = is_motion && verdict->agreement == TSL_TIGHT;
    verdict->loses_time &= is_motion;
    return true;
}

void tsl_judge_together(tsl_verdict *verdicts, size_t count) {
    bool keeps_time = false;
    bool loses_time = false;
    for (size_t i = 0; i < count; i++) {
        keeps_time |= verdicts[i].keeps_time;
        loses_time |= verdicts[i].loses_time;
    }
    for (size_t i = 0; keeps_time && !loses_time && i < count; i++) {
        if (verdicts[i].misses_events && verdicts[i].severity != TSL_NOTICEABLE) {
            verdicts[i].severity = TSL_NOTICEABLE;
            verdicts[i].agreement = TSL_DIFFERS;
            verdicts[i].diagnosis = TSL_LONG_FRAMES;
        }
    }
}
