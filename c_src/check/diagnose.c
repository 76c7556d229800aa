#include "check/diagnose.h"

#include "base/numeric.h"
#include "check/retime.h"

#include <math.h>

/* Collisions and chaos soon hide how an error scales, so it is measured just after it begins. */
static const double ONSET_SECONDS = 0.5;

static double mean_gap(const tsl_evidence *evidence, size_t a, size_t b, double until) {
    return tsl_trace_gap(&evidence->traces[a], &evidence->traces[b], evidence->scale, until).mean;
}

static bool is_ordinary(const tsl_evidence *evidence, size_t display) {
    return evidence->findings[display].longest_frame <= TSL_ORDINARY_FRAME;
}

static bool is_lost(const tsl_evidence *evidence, size_t display) {
    return tsl_trace_first_lost(&evidence->traces[display]) < evidence->traces[display].count;
}

bool tsl_is_repeatable(const tsl_evidence *evidence) {
    const tsl_trace *first = &evidence->traces[TSL_AT_60];
    const tsl_trace *again = &evidence->traces[TSL_AT_60_AGAIN];
    for (size_t i = 0; i < tsl_trace_first_lost(first); i++) {
        if (first->values[i] != again->values[i]) {
            return false;
        }
    }
    for (size_t display = 0; display < evidence->count; display++) {
        if (isfinite(first->values[0]) && evidence->traces[display].values[0] != first->values[0]) {
            return false;
        }
    }
    return true;
}

/* How far a display strays below and above all that the finest took, in ranges. */
static tsl_span escape(const tsl_evidence *evidence, size_t display) {
    tsl_span usual = tsl_trace_span(&evidence->traces[TSL_FINEST], INFINITY);
    tsl_span span = tsl_trace_span(&evidence->traces[display], INFINITY);
    double range = tsl_max(evidence->scale.range, evidence->scale.tolerance);
    return (tsl_span){(usual.low - span.low) / range, (span.high - usual.high) / range};
}

static double furthest(tsl_span escaped) {
    return tsl_max(escaped.low, escaped.high);
}

/* NaN or infinity from bad arithmetic, such as 0 / dt, and not from growing too large. */
static bool is_suddenly_lost(const tsl_evidence *evidence) {
    for (size_t display = TSL_FINEST; display < evidence->count; display++) {
        tsl_span span = tsl_trace_span(&evidence->traces[display], INFINITY);
        if (is_ordinary(evidence, display) && is_lost(evidence, display) &&
            span.high - span.low < 1e30) {
            return true;
        }
    }
    return false;
}

static bool fails_only_on_empty_frames(const tsl_evidence *evidence) {
    bool fails = false;
    for (size_t display = TSL_FINEST; display < evidence->count; display++) {
        const tsl_finding *finding = &evidence->findings[display];
        if (finding->agreement == TSL_DIFFERS && finding->longest_frame <= TSL_TIGHTEST_CAP) {
            if (!finding->has_empty_frames) {
                return false;
            }
            fails = true;
        }
    }
    return fails;
}

static bool is_fine_on_short_frames(const tsl_evidence *evidence) {
    bool is_fine = true;
    for (size_t display = TSL_FINEST; display < evidence->count; display++) {
        is_fine &=
            !is_ordinary(evidence, display) || evidence->findings[display].agreement != TSL_DIFFERS;
    }
    bool has_threshold = evidence->findings[TSL_AT_30].agreement == TSL_DIFFERS;
    for (size_t display = TSL_AT_240; display <= TSL_AT_120; display++) {
        has_threshold &= evidence->findings[display].agreement == TSL_TIGHT;
    }
    return is_fine || has_threshold;
}

/* Frames of no length change it about as much as doubling the rate does, and it never settles. */
static bool counts_frames(const tsl_evidence *evidence, double until) {
    double stuttered = mean_gap(evidence, TSL_AT_60, TSL_AT_60_STUTTERED, until);
    double doubled = mean_gap(evidence, TSL_AT_60, TSL_AT_120, until);
    double at_finest = mean_gap(evidence, TSL_AT_240, TSL_FINEST, until);
    tsl_span span = tsl_trace_span(&evidence->traces[TSL_FINEST], until);
    double worst_at_finest = tsl_trace_gap(&evidence->traces[TSL_AT_240],
                                           &evidence->traces[TSL_FINEST], evidence->scale, until)
                                 .worst;
    return isfinite(stuttered) && stuttered > 0.3 * doubled &&
           (at_finest > 0.4 * doubled || worst_at_finest > 0.15 * (span.high - span.low));
}

/* Fast displays disagree among themselves as much as slow ones: rounding in each frame, say. */
static bool never_converges(const tsl_evidence *evidence, double until) {
    double fast = 0;
    double slow = 0;
    for (size_t display = TSL_AT_240; display <= TSL_AT_30; display++) {
        double *gap = display <= TSL_AT_120 ? &fast : &slow;
        *gap = tsl_max(*gap, mean_gap(evidence, display, TSL_FINEST, until));
    }
    tsl_span span = tsl_trace_span(&evidence->traces[TSL_FINEST], until);
    return fast > 0.7 * slow && fast > 0.02 * (span.high - span.low);
}

/* It swings ever wider, or grows much faster than dt does. */
static bool is_unstable(const tsl_evidence *evidence) {
    tsl_span slow = escape(evidence, TSL_AT_30);
    double at_30 = furthest(slow);
    double at_60 = furthest(escape(evidence, TSL_AT_60));
    double at_120 = furthest(escape(evidence, TSL_AT_120));
    bool compounds = at_120 > 0.5 && at_60 > 2.4 * at_120 && at_30 > 2.4 * at_60;
    return is_lost(evidence, TSL_AT_30) || at_30 > 1e6 || compounds ||
           tsl_min(slow.low, slow.high) > 0.15;
}

/* At some rate it leaves the course that faster displays keep to: through a wall, say. */
static bool breaks_away(const tsl_evidence *evidence, bool on_hitches) {
    double at_240 = tsl_max(0.01, furthest(escape(evidence, TSL_AT_240)));
    for (size_t display = TSL_AT_120; display < evidence->count; display++) {
        double limit = (on_hitches ? 200 : 50) * at_240;
        if (is_ordinary(evidence, display) != on_hitches &&
            (is_lost(evidence, display) || furthest(escape(evidence, display)) > limit)) {
            return true;
        }
    }
    return false;
}

static double order_of(const tsl_evidence *evidence, double until) {
    double slow = mean_gap(evidence, TSL_AT_30, TSL_AT_60, until);
    double middle = mean_gap(evidence, TSL_AT_60, TSL_AT_120, until);
    double fast = mean_gap(evidence, TSL_AT_120, TSL_AT_240, until);
    double order = log2(middle / fast);
    return fabs(log2(slow / middle) - order) < 0.4 ? order : NAN;
}

static double end_of_onset(const tsl_evidence *evidence) {
    double first = INFINITY;
    for (size_t display = TSL_AT_240; display <= TSL_AT_30; display++) {
        first = tsl_min(first, evidence->findings[display].gap.first_seconds);
    }
    return first + ONSET_SECONDS;
}

static tsl_diagnosis cause_of(const tsl_evidence *evidence, double until, double order) {
    if (!tsl_is_repeatable(evidence)) {
        return TSL_NOT_DETERMINISTIC;
    }
    if (fails_only_on_empty_frames(evidence)) {
        return TSL_EMPTY_FRAMES;
    }
    if (is_suddenly_lost(evidence)) {
        return TSL_NOT_FINITE;
    }
    if (is_fine_on_short_frames(evidence)) {
        return TSL_LONG_FRAMES;
    }
    if (counts_frames(evidence, until) || never_converges(evidence, until)) {
        return TSL_IGNORES_DT;
    }
    if (is_unstable(evidence)) {
        return TSL_UNSTABLE;
    }
    if (breaks_away(evidence, false)) {
        return TSL_LONG_FRAMES;
    }
    return order > 1.6 ? TSL_HIGHER_ORDER : TSL_FIRST_ORDER;
}

void tsl_diagnose(const tsl_evidence *evidence, tsl_verdict *verdict) {
    double until = end_of_onset(evidence);
    double order = order_of(evidence, until);
    verdict->diagnosis = cause_of(evidence, until, order);
    if (verdict->diagnosis == TSL_FIRST_ORDER || verdict->diagnosis == TSL_HIGHER_ORDER) {
        verdict->order = order;
        verdict->escapes_on_hitch = breaks_away(evidence, true);
    }
}
