#include "check/judge.h"

#include "base/numeric.h"

#include <float.h>
#include <math.h>
#include <string.h>

/* A tolerance is a share of the range in the first 10 s, so a longer run does not loosen it. */
static const double RANGE_SECONDS = 10;

/* No game means anything by less: a total that should be zero has this much noise. */
static const double LEAST_ROUNDING = 1e-9;

/* Under a dt cap, the stalled displays differ by under this share as much by frame as by time. */
static const double CAPPED_SHARE = 0.1;

/* Fills in the evidence from `rounding` on. */
static void measure_character(tsl_evidence *evidence) {
    const tsl_trace *finest = &evidence->traces[TSL_AT_480];
    bool is_single = true;
    double size = 0;
    evidence->is_whole = true;
    for (size_t i = 0; i < finest->count; i++) {
        double value = finest->values[i];
        if (tsl_is_number(value)) {
            size = tsl_max(size, fabs(value));
            evidence->is_whole &= value == floor(value);
            is_single &= fabs(value) < FLT_MAX && value == (float)value;
        }
    }
    /* Each frame rounds once. In a Float32Array the errors are large, but mostly cancel. */
    double frames = (double)finest->count;
    double error = is_single && !evidence->is_whole ? FLT_EPSILON * sqrt(frames) * 4
                                                    : DBL_EPSILON * frames * 4;
    evidence->rounding = tsl_max(LEAST_ROUNDING, error * size);
    const tsl_trace *stalled = &evidence->traces[TSL_STALLED];
    tsl_trace longer = evidence->traces[TSL_STALLED_MORE];
    double by_time = tsl_trace_gap(&longer, stalled, INFINITY).mean;
    longer.seconds = stalled->seconds;
    double by_frame = tsl_trace_gap(&longer, stalled, INFINITY).mean;
    evidence->is_capped |= by_frame <= CAPPED_SHARE * by_time + evidence->rounding;
}

/* A hitch makes every fault look huge, so those past 30 fps are shown only if they alone break. */
static void describe_worst(const tsl_evidence *evidence, tsl_verdict *verdict) {
    tsl_gap worst = {.worst = -1};
    for (size_t display = TSL_AT_480;
         display < evidence->count && (display <= TSL_AT_30 || worst.worst < 0); display++) {
        const tsl_grade *grade = &evidence->grades[display];
        if (grade->severity == verdict->severity && grade->agreement != TSL_LOSES_TIME) {
            tsl_gap gap = tsl_trace_gap(&evidence->traces[display],
                                        &evidence->traces[evidence->design], INFINITY);
            verdict->worst = gap.worst > worst.worst ? display : verdict->worst;
            worst = gap.worst > worst.worst ? gap : worst;
        }
    }
    double low = tsl_min(worst.value, worst.expected);
    double high = tsl_max(worst.value, worst.expected);
    for (size_t display = TSL_AT_480; display <= TSL_AT_30; display++) {
        double value = tsl_trace_at(&evidence->traces[display], 0, worst.seconds);
        low = tsl_min(low, value);
        high = tsl_is_number(value) ? tsl_max(high, value) : high;
    }
    verdict->spread = tsl_is_number(worst.value) && tsl_is_number(high) ? high - low : NAN;
}

/* A display that is only a little off, as all are that do not share the frames of 480 fps, differs
 * slightly if any other does. */
static void settle_agreements(const tsl_evidence *evidence, tsl_verdict *verdict) {
    for (size_t display = TSL_AT_480; display < evidence->count; display++) {
        tsl_grade *grade = &evidence->grades[display];
        if (grade->severity != TSL_NONE) {
            grade->agreement = TSL_DIFFERS;
        } else if (grade->agreement == TSL_DIFFERS && verdict->severity == TSL_NONE) {
            grade->agreement = TSL_WITHIN_A_FRAME;
        } else if (grade->agreement == TSL_DIFFERS) {
            grade->severity = TSL_SLIGHT;
        }
        verdict->agreement =
            grade->agreement > verdict->agreement ? grade->agreement : verdict->agreement;
    }
}

void tsl_judge(tsl_evidence *evidence, double share, tsl_verdict *verdict) {
    const tsl_trace *design = &evidence->traces[evidence->design];
    const tsl_trace *finest = &evidence->traces[TSL_AT_480];
    tsl_grade *grades = evidence->grades;
    measure_character(evidence);
    double early_range = tsl_extent_size(tsl_trace_extent(design, 0, RANGE_SECONDS));
    evidence->tolerance = tsl_max(evidence->tolerance + share * early_range, evidence->rounding);
    tsl_grade_displays(evidence);
    *verdict = (tsl_verdict){.order = NAN};
    for (size_t display = TSL_AT_480; display < evidence->count; display++) {
        tsl_grade *grade = &grades[display];
        grade->severity = isfinite(grade->since) ? TSL_NOTICEABLE : grade->severity;
        verdict->severity =
            grade->severity > verdict->severity ? grade->severity : verdict->severity;
    }
    const tsl_trace *again = &evidence->traces[TSL_AGAIN];
    if (verdict->severity != TSL_NONE && memcmp(again->values, evidence->traces[TSL_AT_60].values,
                                                again->count * sizeof(double)) != 0) {
        verdict->severity = grades[TSL_AT_60].severity = TSL_NOTICEABLE;
        verdict->diagnosis = TSL_NOT_DETERMINISTIC;
    } else if (verdict->severity != TSL_NONE) {
        verdict->diagnosis = tsl_diagnose(evidence, verdict->severity, &verdict->order);
    }
    settle_agreements(evidence, verdict);
    describe_worst(evidence, verdict);
    double changes = grades[TSL_AT_480].outline.changes;
    verdict->range = tsl_extent_size(grades[evidence->design].outline.extent);
    verdict->is_stepped = 2 * changes < (double)finest->count;
    verdict->has_fixed_step =
        changes * TSL_LONGEST_STEP + TSL_INSTANT >= finest->seconds[finest->count - 1] &&
        fabs(changes - grades[TSL_AT_240].outline.changes) <= 1;
}
