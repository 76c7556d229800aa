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

static const double SLOW_FRAME = 0.045;

enum { SEVERAL = 8 };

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
        tsl_span frames = tsl_trace_frames(trace);
        evidence->findings[display] =
            (tsl_finding){agreement, gap, frames.high, .has_empty_frames = frames.low == 0};
    }
}

static bool may_be_excused(const tsl_finding *finding) {
    return finding->agreement == TSL_DIFFERS && isfinite(finding->gap.worst);
}

static tsl_retiming retime(const tsl_evidence *evidence, size_t display, tsl_retime_rules rules) {
    return tsl_retime(&evidence->traces[display], &evidence->traces[TSL_FINEST], rules);
}

static bool moves(const tsl_trace *finest) {
    return tsl_trace_changes(finest, 0, INFINITY) > finest->count / 4;
}

/* How often it turns from rising to falling. NaN if it is an item that is sometimes gone. */
static double peaks_of(const tsl_trace *trace) {
    double peaks = 0;
    for (size_t i = 2; i < trace->count; i++) {
        const double *at = &trace->values[i];
        if (tsl_is_label(at[0]) && !tsl_is_label(at[-1])) {
            return NAN;
        }
        peaks += at[0] < at[-1] && at[-1] >= at[-2];
    }
    return peaks;
}

/* In a steady stream one item looks like the next, so a slow spawner seems merely late. But a fast
 * display sees every item pass, and must count as many as the reference. */
static bool has_other_turnover(const tsl_evidence *evidence, size_t display) {
    const tsl_trace *finest = &evidence->traces[TSL_FINEST];
    if (!evidence->is_listed || display > TSL_AT_120 || !moves(finest)) {
        return false;
    }
    double expected = peaks_of(finest);
    return fabs(peaks_of(&evidence->traces[display]) - expected) > 2 + 0.02 * expected;
}

/* Returns whether the game has events that wait for a frame. */
static bool excuse_timing(const tsl_evidence *evidence, double tolerance) {
    bool has_events = false;
    for (size_t display = TSL_FINEST; display < evidence->count; display++) {
        tsl_finding *finding = &evidence->findings[display];
        if (!may_be_excused(finding) || finding->longest_frame > TSL_ORDINARY_FRAME ||
            has_other_turnover(evidence, display)) {
            continue;
        }
        tsl_retime_rules rules = {
            .tolerance = tolerance, .may_have_events = true, .is_listed = evidence->is_listed};
        tsl_retiming fit = retime(evidence, display, rules);
        if (fit.fits && (fit.has_events || fit.is_stepped)) {
            finding->agreement = TSL_WITHIN_A_FRAME;
            has_events |= fit.has_events;
        }
    }
    return has_events;
}

/* Returns whether any hitch shows a dt cap, by a lag of more than `real_loss`. */
static bool excuse_hitches(const tsl_evidence *evidence, tsl_retime_rules rules, double real_loss) {
    bool has_cap = false;
    for (size_t display = TSL_FINEST; display < evidence->count; display++) {
        tsl_finding *finding = &evidence->findings[display];
        if (!may_be_excused(finding) || finding->longest_frame <= TSL_ORDINARY_FRAME) {
            continue;
        }
        tsl_retiming fit = retime(evidence, display, rules);
        bool may_wait = rules.may_have_events || fit.is_stepped;
        if (!fit.fits || !(may_wait || fit.most_lag > real_loss)) {
            continue;
        }
        has_cap |= fit.most_lag > real_loss;
        finding->stays_behind = fit.last_lag > REAL_LOSS && finding->gap.ends_apart;
        bool is_brief = may_wait && fit.most_lag <= finding->longest_frame;
        finding->agreement = is_brief ? TSL_WITHIN_A_FRAME : TSL_LOSES_TIME;
    }
    return has_cap;
}

/* Whether its longest frame came before its value last changed. */
static bool changes_after_hitch(const tsl_trace *trace, double longest) {
    bool is_after = false;
    for (size_t i = 1; i < trace->count; i++) {
        if (is_after && trace->values[i] != trace->values[i - 1]) {
            return true;
        }
        is_after |= trace->seconds[i] - trace->seconds[i - 1] > longest - 1e-6;
    }
    return false;
}

/* A cap loses time at every hitch. If one display keeps time through its hitches, then another
 * with hitches as long that ends behind is not late: it has missed something. */
static void doubt_cap(const tsl_evidence *evidence) {
    for (size_t witness = TSL_OTHER_DISPLAYS; witness < evidence->count; witness++) {
        double longest = evidence->findings[witness].longest_frame;
        if (evidence->findings[witness].agreement != TSL_TIGHT ||
            !changes_after_hitch(&evidence->traces[witness], longest)) {
            continue;
        }
        for (size_t display = TSL_OTHER_DISPLAYS; display < evidence->count; display++) {
            tsl_finding *finding = &evidence->findings[display];
            if (finding->agreement == TSL_LOSES_TIME && finding->gap.ends_apart &&
                fabs(finding->longest_frame - longest) < 1e-6) {
                finding->agreement = TSL_DIFFERS;
            }
        }
    }
}

/* Under a cap that 30 fps meets, a slower display could not keep time for several changes. */
static bool keeps_time_on_slow_frames(const tsl_evidence *evidence) {
    for (size_t display = TSL_OTHER_DISPLAYS; display < evidence->count; display++) {
        double until = evidence->findings[display].gap.first_seconds;
        if (tsl_trace_changes(&evidence->traces[display], SLOW_FRAME, until) >= SEVERAL) {
            return true;
        }
    }
    return false;
}

/* A cap that hitches have shown may be tight enough for 30 fps to meet it too. */
static void excuse_slow_frames(const tsl_evidence *evidence, tsl_retime_rules rules) {
    for (size_t display = TSL_FINEST; display < evidence->count; display++) {
        tsl_finding *finding = &evidence->findings[display];
        if (may_be_excused(finding) && finding->longest_frame <= TSL_ORDINARY_FRAME &&
            retime(evidence, display, rules).fits) {
            finding->agreement = TSL_LOSES_TIME;
        }
    }
}

static bool differs_without_long_frames(const tsl_evidence *evidence) {
    for (size_t display = TSL_FINEST; display < evidence->count; display++) {
        const tsl_finding *finding = &evidence->findings[display];
        if (finding->agreement == TSL_DIFFERS && finding->longest_frame <= TSL_TIGHTEST_CAP) {
            return true;
        }
    }
    return false;
}

/* A cycle that frames drive, such as a sprite's, is so quick on the finest display that any value
 * seems on time. But it changes twice as often when there are twice the frames. */
static bool cycles_with_frames(const tsl_evidence *evidence) {
    const tsl_trace *plain = &evidence->traces[TSL_AT_60];
    size_t changes = tsl_trace_changes(plain, 0, INFINITY);
    size_t stuttered = tsl_trace_changes(&evidence->traces[TSL_AT_60_STUTTERED], 0, INFINITY);
    return changes <= plain->count / 2 && 2 * stuttered > 3 * changes + SEVERAL;
}

/* Passes the displays that differ only in timing. `exact` is a difference too small to be error. */
static void excuse(const tsl_evidence *evidence, double exact) {
    if (cycles_with_frames(evidence)) {
        return;
    }
    tsl_retime_rules rules = {.tolerance = evidence->scale.tolerance, .may_lose_time = true};
    rules.may_have_events = excuse_timing(evidence, exact);
    /* Items that move, yet are never early or late, were spawned at their exact times. */
    rules.is_listed =
        evidence->is_listed && (rules.may_have_events || !moves(&evidence->traces[TSL_FINEST]));
    if (differs_without_long_frames(evidence)) {
        return;
    }
    bool is_exact = evidence->findings[TSL_AT_60].gap.worst <= exact;
    rules.tolerance = is_exact ? exact : rules.tolerance;
    if (excuse_hitches(evidence, rules, is_exact ? 1 / TSL_FINEST_FPS : REAL_LOSS)) {
        doubt_cap(evidence);
        if (!keeps_time_on_slow_frames(evidence)) {
            excuse_slow_frames(evidence, rules);
        }
    }
}

/* A hitch makes every fault look huge, so it is shown only when it is the fault. */
static bool is_shown(const tsl_finding *finding, const tsl_verdict *verdict) {
    if (verdict->diagnosis == TSL_INDEPENDENT) {
        return true;
    }
    if (verdict->diagnosis == TSL_EMPTY_FRAMES) {
        return finding->has_empty_frames || finding->agreement == TSL_TIGHT;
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
                      double tolerance, bool is_listed) {
    tsl_span span = tsl_trace_span(&traces[TSL_FINEST], INFINITY);
    double range = span.high - span.low;
    character it = character_of(&traces[TSL_FINEST], span);
    tsl_scale scale = {range, tsl_max(tolerance * range, it.rounding)};
    tsl_evidence evidence = {traces, findings, count, scale, is_listed};

    compare(&evidence);
    excuse(&evidence, tsl_max(tsl_min(tolerance, LAG_TOLERANCE) * range, it.rounding));

    tsl_verdict verdict = {.scale = scale, .order = NAN};
    verdict.is_count = it.is_whole;
    verdict.is_clock = it.is_clock;
    for (size_t display = TSL_FINEST; display < count; display++) {
        tsl_agreement agreement = findings[display].agreement;
        verdict.agreement = agreement > verdict.agreement ? agreement : verdict.agreement;
        verdict.ends_behind |= findings[display].stays_behind;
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
        if (it->agreement >= TSL_LOSES_TIME || it->ends_behind) {
            return;
        }
        keeps_time |= it->agreement == TSL_TIGHT;
    }
    for (size_t i = 0; keeps_time && i < count; i++) {
        tsl_verdict *it = &verdicts[i];
        if (it->is_count && it->diagnosis == TSL_INDEPENDENT && it->ends_behind) {
            it->agreement = TSL_DIFFERS;
            it->diagnosis = TSL_LONG_FRAMES;
        }
    }
}
