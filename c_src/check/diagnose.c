#include "check/diagnose.h"

#include "base/numeric.h"

#include <math.h>

/* Collisions and chaos soon hide how a difference scales, so it is measured in its first second. */
static const double ONSET_SECONDS = 1;

/* Doubling the frames without adding time has at least this share of the effect of doubling the
 * rate, if the fault is in the number of frames and not in their length. */
static const double BY_FRAME_COUNT = 0.3;

/* "Twice as far" is accepted from this factor up. */
static const double ABOUT_DOUBLE = 1.6;

/* Of the slow displays' error, an error in step with dt leaves a quarter on the fast ones. A wall
 * that is hit or missed leaves next to nothing or nearly all. */
static const double NEXT_TO_NOTHING = 0.05, NEARLY_ALL = 0.7;

/* Two estimates of an order agree to within this. Above 1.6, it is nearer second than first. */
static const double SAME_ORDER = 0.4, SECOND_ORDER = 1.6;

/* In a second at 60 fps, integration is out by about 1% of the swing. One dt too many, by 50%. */
static const double BEYOND_INTEGRATION = 0.1;

/* An explicit Euler jump is up to 16% higher at 30 fps. A swing this much wider is more than that.
 */
static const double WIDER = 1.2;

/* From 60 fps to 20, a first-order error grows 3 times and a second-order one 9 times. */
static const double IN_PROPORTION = 20;

/* A number that was this large has overflowed, and was not made by 0 / 0. */
static const double OVERFLOWING = 1e30;

typedef struct {
    const tsl_evidence *evidence;
    double from, until; /* the onset */
} inquiry;

static double gap(const inquiry *it, size_t a, size_t b) {
    return tsl_trace_gap(&it->evidence->traces[a], &it->evidence->traces[b], it->until).mean;
}

static double swing(const inquiry *it, size_t display) {
    return tsl_extent_size(tsl_trace_extent(&it->evidence->traces[display], it->from, it->until));
}

static double range(const inquiry *it, size_t display) {
    return tsl_extent_size(tsl_trace_extent(&it->evidence->traces[display], 0, INFINITY));
}

static double worst_gap_to_finest(const inquiry *it, size_t first, size_t last) {
    double worst = 0;
    for (size_t display = first; display <= last; display++) {
        worst = tsl_max(worst, gap(it, display, TSL_AT_480));
    }
    return worst;
}

bool tsl_is_repeatable(const tsl_evidence *evidence) {
    const tsl_trace *first = &evidence->traces[TSL_AT_60];
    bool is_same = true;
    for (size_t i = 0, end = tsl_trace_first_lost(first); i < end; i++) {
        is_same &= first->values[i] == evidence->traces[TSL_AGAIN].values[i];
    }
    for (size_t display = 0; isfinite(first->values[0]) && display < evidence->count; display++) {
        is_same &= evidence->traces[display].values[0] == first->values[0];
    }
    return is_same;
}

/* One empty frame also lets a value that is copied a frame late catch up. More do not. */
static bool counts_frames(const inquiry *it) {
    return (gap(it, TSL_AT_60, TSL_PADDED) > BY_FRAME_COUNT * gap(it, TSL_AT_60, TSL_AT_120) &&
            gap(it, TSL_PADDED, TSL_PADDED_MORE) > 0) ||
           (swing(it, TSL_AT_480) > ABOUT_DOUBLE * swing(it, TSL_AT_240) &&
            swing(it, TSL_AT_240) > ABOUT_DOUBLE * swing(it, TSL_AT_120) &&
            swing(it, TSL_AT_120) > 0);
}

static bool halves_with_dt(const inquiry *it) {
    return swing(it, TSL_AT_240) > 0 &&
           swing(it, TSL_AT_240) > ABOUT_DOUBLE * swing(it, TSL_AT_480) &&
           swing(it, TSL_AT_120) > ABOUT_DOUBLE * swing(it, TSL_AT_240) &&
           swing(it, TSL_AT_60) > ABOUT_DOUBLE * swing(it, TSL_AT_120) &&
           swing(it, TSL_AT_30) > ABOUT_DOUBLE * swing(it, TSL_AT_60);
}

static double growth(const inquiry *it, size_t display) {
    const tsl_trace *trace = &it->evidence->traces[display];
    tsl_extent early = tsl_trace_extent(trace, 0, trace->seconds[trace->count / 2]);
    return range(it, display) / tsl_extent_size(early);
}

/* It swings wider at 30 fps and still grows in the run's second half. It is wider at 60 fps too,
 * unless it has overflowed. */
static bool is_unstable(const inquiry *it) {
    double usual = (1 + TSL_SLIGHT_SHARE) * growth(it, TSL_AT_480);
    return tsl_trace_peaks(&it->evidence->traces[TSL_AT_30]) > 1 &&
           range(it, TSL_AT_30) > WIDER * range(it, TSL_AT_480) && growth(it, TSL_AT_30) > usual &&
           (range(it, TSL_AT_60) > (1 + NEXT_TO_NOTHING) * range(it, TSL_AT_480) ||
            range(it, TSL_AT_30) > OVERFLOWING);
}

static double order_of(const inquiry *it) {
    double slow = log2(gap(it, TSL_AT_60, TSL_AT_120) / gap(it, TSL_AT_120, TSL_AT_240));
    double fast = log2(gap(it, TSL_AT_120, TSL_AT_240) / gap(it, TSL_AT_240, TSL_AT_480));
    return fabs(slow - fast) < SAME_ORDER && fast > 1 - SAME_ORDER ? fast : NAN;
}

/* Each fast display either agrees with the finest or is as far off as the slow ones. */
static bool is_hit_or_miss(const inquiry *it) {
    double slow = worst_gap_to_finest(it, TSL_AT_60, TSL_AT_20);
    bool is_so = gap(it, TSL_AT_240, TSL_AT_480) < NEXT_TO_NOTHING * slow;
    for (size_t display = TSL_AT_165; display <= TSL_AT_120; display++) {
        double share = gap(it, display, TSL_AT_480) / slow;
        is_so &= share < NEXT_TO_NOTHING || (share > NEARLY_ALL && share < 1 / NEARLY_ALL);
    }
    return is_so;
}

/* It never gets going at 480 fps, though it moves again and again on a slow display. */
static bool stalls_when_fast(const tsl_trace *traces) {
    return tsl_trace_changes(&traces[TSL_AT_480]) == 0 &&
           tsl_trace_changes(&traces[TSL_AT_20]) > 1 &&
           (tsl_trace_changes(&traces[TSL_AT_60]) > 1 ||
            2 * tsl_trace_changes(&traces[TSL_AT_20]) > (double)traces[TSL_AT_20].count);
}

/* The slow displays agree on how far it goes, and a fast one goes much less far. */
static bool falls_short_when_fast(const tsl_trace *traces) {
    double slow = tsl_trace_travel(&traces[TSL_AT_30]);
    bool falls_short = false;
    for (size_t display = TSL_AT_480; display <= TSL_AT_120; display++) {
        falls_short |= tsl_trace_travel(&traces[display]) < NEARLY_ALL * slow;
    }
    return falls_short && fabs(tsl_trace_travel(&traces[TSL_AT_20]) / slow - 1) < NEXT_TO_NOTHING;
}

/* The fast displays come no nearer to the finest than the slow ones do. */
static bool never_converges(const inquiry *it) {
    double slow = worst_gap_to_finest(it, TSL_AT_60, TSL_AT_20);
    double fast = worst_gap_to_finest(it, TSL_AT_240, TSL_AT_120);
    return fast > NEARLY_ALL * slow && slow > NEXT_TO_NOTHING * fast;
}

static tsl_cause cause_on_steady_displays(const inquiry *it) {
    const tsl_trace *traces = it->evidence->traces;
    inquiry whole_run = {it->evidence, 0, INFINITY};
    double order = order_of(it);
    /* A timer that drops its remainder goes round more often on fast displays, and is soon so far
     * out of step that its differences say nothing more. */
    bool cycles_faster = tsl_trace_peaks(&traces[TSL_AT_480]) > tsl_trace_peaks(&traces[TSL_AT_20]);
    if (counts_frames(it)) {
        return (tsl_cause){TSL_IGNORES_DT, NAN};
    }
    if (halves_with_dt(it)) {
        return (tsl_cause){TSL_EXTRA_DT, NAN};
    }
    if (is_unstable(it)) {
        return (tsl_cause){TSL_UNSTABLE, NAN};
    }
    if (isnan(order) && !stalls_when_fast(traces) && is_hit_or_miss(&whole_run)) {
        return (tsl_cause){TSL_LONG_FRAMES, NAN};
    }
    if (stalls_when_fast(traces) || falls_short_when_fast(traces) ||
        (isnan(order) && !cycles_faster && never_converges(it) && never_converges(&whole_run))) {
        return (tsl_cause){TSL_SHORT_FRAMES, NAN};
    }
    if (!isnan(order) && !cycles_faster &&
        gap(it, TSL_AT_60, TSL_AT_120) > BEYOND_INTEGRATION * swing(it, TSL_AT_60)) {
        return (tsl_cause){TSL_EXTRA_DT, NAN};
    }
    return (tsl_cause){order > SECOND_ORDER ? TSL_HIGHER_ORDER : TSL_FIRST_ORDER, order};
}

/* No steady display of 60 fps or more is noticeable, so the kind of display that is says why. */
static tsl_cause cause_on_other_displays(const inquiry *it) {
    bool on_slow = false;
    bool on_uneven = false;
    bool is_in_proportion = true;
    for (size_t display = TSL_AT_30; display < it->evidence->count; display++) {
        const tsl_grade *grade = &it->evidence->grades[display];
        if (grade->severity == TSL_NOTICEABLE) {
            on_slow |= grade->longest_frame > TSL_TIGHTEST_CAP;
            on_uneven |= grade->longest_frame <= TSL_TIGHTEST_CAP && grade->shortest_frame > 0;
            is_in_proportion &=
                gap(it, display, TSL_AT_480) < IN_PROPORTION * gap(it, TSL_AT_60, TSL_AT_480);
        }
    }
    if (is_in_proportion || is_unstable(it) || stalls_when_fast(it->evidence->traces)) {
        return cause_on_steady_displays(it);
    }
    /* Uneven frames alone show a timer whose period happens to fit every steady display. */
    tsl_diagnosis on_short = on_uneven ? TSL_FIRST_ORDER : TSL_EMPTY_FRAMES;
    return (tsl_cause){on_slow ? TSL_LONG_FRAMES : on_short, NAN};
}

tsl_cause tsl_diagnose(const tsl_evidence *evidence) {
    inquiry it = {evidence, 0, INFINITY};
    if (!tsl_is_repeatable(evidence)) {
        return (tsl_cause){TSL_NOT_DETERMINISTIC, NAN};
    }
    double onset = INFINITY;
    bool is_noticeable = false;
    for (size_t display = TSL_AT_480; display < evidence->count; display++) {
        const tsl_trace *trace = &evidence->traces[display];
        if (display <= TSL_AT_30 && tsl_trace_first_lost(trace) < trace->count) {
            bool grew = range(&it, display) > OVERFLOWING;
            return (tsl_cause){grew ? TSL_UNSTABLE : TSL_NOT_FINITE, NAN};
        }
        is_noticeable |= evidence->grades[display].severity == TSL_NOTICEABLE;
        onset = display <= TSL_AT_60 ? tsl_min(onset, evidence->grades[display].since) : onset;
    }
    if (isfinite(onset)) {
        it = (inquiry){evidence, onset - ONSET_SECONDS / 2, onset + ONSET_SECONDS};
    } else if (is_noticeable) {
        return cause_on_other_displays(&it);
    } else if (evidence->grades[TSL_AT_60].severity == TSL_NONE) {
        return (tsl_cause){TSL_LONG_FRAMES, NAN};
    }
    return cause_on_steady_displays(&it);
}
