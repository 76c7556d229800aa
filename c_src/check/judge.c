#include "check/judge.h"

#include "base/numeric.h"
#include "check/diagnose.h"
#include "check/retime.h"

#include <float.h>
#include <math.h>

/* No game means anything by less: a total that should be zero is this much noise. */
static const double LEAST_TOLERANCE = 1e-9;

/* Lags are matched to this share of the range at most, or a loose tolerance would hide creep. */
static const double LAG_TOLERANCE = 1e-8;

/* A dt cap loses at least this much over a run's hitches. Less is error that looks like a lag. */
static const double REAL_LOSS = 0.05;

typedef struct {
    bool is_whole, is_single, is_clock;
    double rounding; /* the most that adding up frames can change it by */
} character;

static character character_of(const tsl_trace *finest, tsl_span span) {
    character it = {true, true, true, 0};
    bool fills_a_float = false;
    for (size_t i = 0; i < finest->count; i++) {
        double value = finest->values[i];
        if (!isfinite(value) || tsl_is_label(value)) {
            continue;
        }
        double passed = value - finest->values[0];
        int exponent = 0;
        double digits = frexp(value, &exponent) * 0x1p23;
        it.is_whole &= value == floor(value);
        it.is_single &= 2 * digits == floor(2 * digits);
        fills_a_float |= digits != floor(digits);
        it.is_clock &= fabs(passed - finest->seconds[i]) < 1e-6 ||
                       fabs(passed / 1000 - finest->seconds[i]) < 1e-6;
    }
    it.is_single &= fills_a_float && !it.is_whole;
    double unit = it.is_single ? FLT_EPSILON / 2 : 4 * DBL_EPSILON;
    double size = tsl_max(fabs(span.low), fabs(span.high));
    it.rounding = tsl_max(LEAST_TOLERANCE, (double)finest->count * unit * size);
    return it;
}

static void compare(const tsl_evidence *evidence) {
    for (size_t display = 0; display < evidence->count; display++) {
        const tsl_trace *trace = &evidence->traces[display];
        tsl_gap gap =
            tsl_trace_gap(trace, &evidence->traces[TSL_FINEST], evidence->scale, INFINITY);
        size_t lost = tsl_trace_first_lost(trace);
        if (lost < trace->count) {
            gap.worst = INFINITY;
            gap.seconds = trace->seconds[lost];
            gap.value = trace->values[lost];
            gap.expected = tsl_trace_at(&evidence->traces[TSL_FINEST], gap.seconds);
        }
        tsl_agreement agreement = gap.worst <= evidence->scale.tolerance ? TSL_TIGHT : TSL_DIFFERS;
        evidence->findings[display] = (tsl_finding){agreement, gap, tsl_trace_longest_frame(trace)};
    }
}

static bool may_be_excused(const tsl_finding *finding) {
    return finding->agreement == TSL_DIFFERS && isfinite(finding->gap.worst);
}

/* Returns whether the game has events that wait for a frame. */
static bool excuse_timing(const tsl_evidence *evidence, double tolerance) {
    bool has_events = false;
    for (size_t display = TSL_FINEST; display < evidence->count; display++) {
        tsl_finding *finding = &evidence->findings[display];
        if (!may_be_excused(finding) || finding->longest_frame > TSL_ORDINARY_FRAME) {
            continue;
        }
        tsl_retime_rules rules = {.tolerance = tolerance, .may_have_events = true};
        tsl_retiming fit =
            tsl_retime(&evidence->traces[display], &evidence->traces[TSL_FINEST], rules);
        if (fit.fits && (fit.has_events || fit.is_stepped)) {
            finding->agreement = TSL_WITHIN_A_FRAME;
            has_events |= fit.has_events;
        }
    }
    return has_events;
}

/* Hitches come first, as they show whether there is a cap; then 30 fps may have met it too. */
static void excuse_long_frames(const tsl_evidence *evidence, bool has_events) {
    tsl_retime_rules rules = {evidence->scale.tolerance, true, has_events};
    bool has_cap = false;
    for (int pass = 0; pass < 2; pass++) {
        for (size_t display = TSL_FINEST; display < evidence->count; display++) {
            tsl_finding *finding = &evidence->findings[display];
            bool has_hitches = finding->longest_frame > TSL_ORDINARY_FRAME;
            if (!may_be_excused(finding) || !(pass == 0 ? has_hitches : has_cap)) {
                continue;
            }
            tsl_retiming fit =
                tsl_retime(&evidence->traces[display], &evidence->traces[TSL_FINEST], rules);
            double leeway = has_events ? 1.5 * finding->longest_frame : REAL_LOSS;
            if (fit.fits && (pass == 1 || fit.most_lag > leeway)) {
                finding->agreement = TSL_LOSES_TIME;
                has_cap = true;
            } else if (fit.fits && (has_events || fit.is_stepped)) {
                finding->agreement = TSL_WITHIN_A_FRAME;
            }
        }
    }
}

static bool differs_without_long_frames(const tsl_evidence *evidence) {
    for (size_t display = TSL_FINEST; display < evidence->count; display++) {
        const tsl_finding *finding = &evidence->findings[display];
        if (finding->agreement == TSL_DIFFERS && finding->longest_frame <= TSL_LONG_FRAME) {
            return true;
        }
    }
    return false;
}

/* A hitch makes every fault look huge, so it is shown only when it is the fault. */
static bool is_shown(const tsl_finding *finding, const tsl_verdict *verdict) {
    if (verdict->diagnosis == TSL_INDEPENDENT) {
        return true;
    }
    if (verdict->diagnosis == TSL_LONG_FRAMES) {
        return finding->agreement != TSL_LOSES_TIME;
    }
    return finding->longest_frame <= TSL_ORDINARY_FRAME;
}

static void describe_worst(const tsl_evidence *evidence, tsl_verdict *verdict) {
    verdict->worst = TSL_FINEST;
    verdict->gap = evidence->findings[TSL_FINEST].gap;
    for (size_t display = TSL_FINEST; display < evidence->count; display++) {
        const tsl_finding *finding = &evidence->findings[display];
        if (is_shown(finding, verdict) && finding->gap.worst > verdict->gap.worst) {
            verdict->worst = display;
            verdict->gap = finding->gap;
        }
    }
    tsl_span span = {verdict->gap.value, verdict->gap.value};
    for (size_t display = TSL_FINEST; display < evidence->count; display++) {
        double value = tsl_trace_at(&evidence->traces[display], verdict->gap.seconds);
        if (is_shown(&evidence->findings[display], verdict) && !tsl_is_label(value)) {
            span = (tsl_span){tsl_min(span.low, value), tsl_max(span.high, value)};
        }
    }
    bool has_size = !tsl_is_label(verdict->gap.value) && !tsl_is_label(verdict->gap.expected);
    verdict->spread = has_size && isfinite(verdict->gap.worst) ? span.high - span.low : NAN;
}

tsl_verdict tsl_judge(const tsl_trace *traces, tsl_finding *findings, size_t count,
                      double tolerance) {
    tsl_span span = tsl_trace_span(&traces[TSL_FINEST], INFINITY);
    double range = span.high - span.low;
    character it = character_of(&traces[TSL_FINEST], span);
    tsl_scale scale = {range, tsl_max(tolerance * range, it.rounding)};
    tsl_evidence evidence = {traces, findings, count, scale};

    compare(&evidence);
    double lag_tolerance = tsl_max(tsl_min(tolerance, LAG_TOLERANCE) * range, it.rounding);
    bool has_events = excuse_timing(&evidence, lag_tolerance);
    if (!differs_without_long_frames(&evidence)) {
        excuse_long_frames(&evidence, has_events);
    }

    tsl_verdict verdict = {.scale = scale, .order = NAN};
    verdict.is_count = it.is_whole;
    verdict.is_clock = it.is_clock;
    for (size_t display = TSL_FINEST; display < count; display++) {
        tsl_agreement agreement = findings[display].agreement;
        verdict.agreement = agreement > verdict.agreement ? agreement : verdict.agreement;
        verdict.ends_behind |= agreement == TSL_LOSES_TIME && findings[display].gap.ends_apart;
    }
    if (verdict.agreement == TSL_DIFFERS ||
        (verdict.agreement != TSL_TIGHT && !tsl_is_repeatable(&evidence))) {
        verdict.agreement = TSL_DIFFERS;
        tsl_diagnose(&evidence, &verdict);
    }
    describe_worst(&evidence, &verdict);
    return verdict;
}

/* A count that falls behind for good, while all motion keeps time, has missed something. */
void tsl_judge_together(tsl_verdict *verdicts, size_t count) {
    bool keeps_time = false;
    for (size_t i = 0; i < count; i++) {
        const tsl_verdict *it = &verdicts[i];
        if (it->is_count || it->is_clock || it->scale.range <= it->scale.tolerance) {
            continue;
        }
        if (it->agreement >= TSL_LOSES_TIME) {
            return;
        }
        keeps_time = true;
    }
    for (size_t i = 0; keeps_time && i < count; i++) {
        tsl_verdict *it = &verdicts[i];
        if (it->is_count && it->agreement == TSL_LOSES_TIME && it->ends_behind) {
            it->agreement = TSL_DIFFERS;
            it->diagnosis = TSL_LONG_FRAMES;
        }
    }
}
