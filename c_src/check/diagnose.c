/* Names the cause of a difference, from which displays break and how it scales with dt. */
#include "check/judge.h"

#include "base/numeric.h"

#include <math.h>

/* Collisions and chaos soon hide how a difference scales, so it is measured in its first second. */
static const double ONSET_SECONDS = 1;

/* Two effects are alike if the smaller is over this share of the larger. */
static const double ALIKE = 0.3;

/* "Twice as far" is accepted from this factor up. */
static const double ABOUT_DOUBLE = 1.6;

/* Of the slow displays' error, an error in step with dt leaves a quarter on the fast ones. A wall
 * that is hit or missed leaves next to nothing or nearly all. */
static const double NEXT_TO_NOTHING = 0.05, NEARLY_ALL = 0.7;

/* Two estimates of an order agree to within this. Above 1.6, it is nearer second than first. */
static const double SAME_ORDER = 0.4, SECOND_ORDER = 1.6;

/* In a second at 60 fps, integration is out by about 1% of the swing. One dt too many, by 50%. */
static const double BEYOND_INTEGRATION = 0.1;

/* An explicit Euler jump is up to 16% higher at 30 fps. An unstable swing is wider than that. */
static const double WIDER = 1.2;

/* From 60 fps to 20, a first-order error grows 3 times and a second-order one 9 times. */
static const double IN_PROPORTION = 20;

/* A number that was this large has overflowed, and was not made by 0 / 0. */
static const double OVERFLOWING = 1e30;

typedef struct {
    const tsl_evidence *evidence;
    double from, until;
} inquiry;

static double gap(const inquiry *it, size_t a, size_t b) {
    return tsl_trace_gap(&it->evidence->traces[a], &it->evidence->traces[b], it->until).mean;
}

static double swing(const inquiry *it, size_t display) {
    return tsl_extent_size(tsl_trace_extent(&it->evidence->traces[display], it->from, it->until));
}

static const tsl_outline *on(const inquiry *it, size_t display) {
    return &it->evidence->grades[display].outline;
}

static double worst_gap_to_finest(const inquiry *it, size_t first, size_t last) {
    double worst = 0;
    for (size_t display = first; display <= last; display++) {
        worst = tsl_max(worst, gap(it, display, TSL_AT_480));
    }
    return worst;
}

/* An empty frame after each does about what twice the rate does, and more of them do more. One
 * alone also lets a value that is copied a frame late catch up. */
static bool counts_frames(const inquiry *it) {
    double by_padding = gap(it, TSL_AT_60, TSL_PADDED);
    double by_rate = gap(it, TSL_AT_60, TSL_AT_120);
    return tsl_min(by_padding, by_rate) > ALIKE * tsl_max(by_padding, by_rate) &&
           gap(it, TSL_PADDED, TSL_PADDED_MORE) > ALIKE * by_padding;
}

/* Whether it moves on the first of four displays, and about twice as far on each next one. */
static bool doubles(const inquiry *it, const size_t displays[4]) {
    bool is_so = swing(it, displays[0]) > 0;
    for (size_t i = 1; i < 4; i++) {
        is_so &= swing(it, displays[i]) > ABOUT_DOUBLE * swing(it, displays[i - 1]);
    }
    return is_so;
}

/* A slow display goes further as its swings grow: by more than twice, from a start midway. */
static bool is_unstable(const inquiry *it, size_t display) {
    const tsl_outline *slow = on(it, display);
    const tsl_outline *finest = on(it, TSL_AT_480);
    double usual_growth = finest->first_run > 0 ? finest->longest_run / finest->first_run : 2;
    return slow->longest_run > WIDER * tsl_extent_size(finest->extent) &&
           slow->longest_run > WIDER * usual_growth * slow->first_run;
}

static double order_of(const inquiry *it) {
    double slow = log2(gap(it, TSL_AT_60, TSL_AT_120) / gap(it, TSL_AT_120, TSL_AT_240));
    double fast = log2(gap(it, TSL_AT_120, TSL_AT_240) / gap(it, TSL_AT_240, TSL_AT_480));
    return fabs(slow - fast) < SAME_ORDER && fast > 1 - SAME_ORDER ? fast : NAN;
}

/* It repeats, and each repeat takes at most a frame longer than at 480 fps, as with a timer that
 * drops its remainder. That is soon so far out of step that its differences say nothing more. */
static bool keeps_beat(const inquiry *it) {
    const tsl_trace *finest = &it->evidence->traces[TSL_AT_480];
    double seconds = finest->seconds[finest->count - 1];
    bool is_count = it->evidence->is_whole && on(it, TSL_AT_480)->peaks == 0;
    double most = is_count ? on(it, TSL_AT_480)->changes : on(it, TSL_AT_480)->peaks;
    bool is_so = most > 1 && seconds / most > on(it, TSL_AT_60)->longest_frame;
    for (size_t display = TSL_AT_240; display <= TSL_AT_60; display++) {
        double beats = is_count ? on(it, display)->changes : on(it, display)->peaks;
        is_so &= beats <= most + 1 &&
                 beats + 2 > seconds / (seconds / most + on(it, display)->longest_frame);
    }
    return is_so;
}

/* Each fast display either agrees with the finest or is as far off as the slow ones. */
static bool is_hit_or_miss(const inquiry *it) {
    double slow = worst_gap_to_finest(it, TSL_AT_60, TSL_JITTERY);
    bool is_so = gap(it, TSL_AT_240, TSL_AT_480) < NEXT_TO_NOTHING * slow;
    for (size_t display = TSL_AT_165; display <= TSL_AT_120; display++) {
        double share = gap(it, display, TSL_AT_480) / slow;
        is_so &= share < NEXT_TO_NOTHING || (share > NEARLY_ALL && share < 1 / NEARLY_ALL);
    }
    return is_so;
}

/* It never gets going at 480 fps, though it moves again and again on a slow display. */
static bool stalls_when_fast(const inquiry *it) {
    double frames = (double)it->evidence->traces[TSL_AT_20].count;
    return on(it, TSL_AT_480)->changes == 0 && on(it, TSL_AT_20)->changes > 1 &&
           (on(it, TSL_AT_60)->changes > 1 || 2 * on(it, TSL_AT_20)->changes > frames);
}

/* The slow displays agree on how far it goes, and a fast one goes much less far. */
static bool falls_short_when_fast(const inquiry *it) {
    double slow = on(it, TSL_AT_30)->travel;
    bool falls_short = false;
    for (size_t display = TSL_AT_480; display <= TSL_AT_120; display++) {
        falls_short |= on(it, display)->travel < NEARLY_ALL * slow;
    }
    return falls_short && fabs(on(it, TSL_AT_20)->travel / slow - 1) < NEXT_TO_NOTHING;
}

/* The fast displays come no nearer to the finest than the slow ones do. */
static bool never_converges(const inquiry *it) {
    double slow = worst_gap_to_finest(it, TSL_AT_60, TSL_JITTERY);
    double fast = worst_gap_to_finest(it, TSL_AT_240, TSL_AT_120);
    return fast > NEARLY_ALL * slow && slow > NEXT_TO_NOTHING * fast;
}

static tsl_diagnosis cause_on_steady_displays(const inquiry *onset, double *order) {
    const inquiry *run = &(inquiry){onset->evidence, 0, INFINITY};
    if (counts_frames(onset) || counts_frames(run) ||
        doubles(onset, (size_t[]){TSL_AT_60, TSL_AT_120, TSL_AT_240, TSL_AT_480})) {
        return TSL_IGNORES_DT;
    }
    if (doubles(onset, (size_t[]){TSL_AT_240, TSL_AT_120, TSL_AT_60, TSL_AT_30})) {
        return TSL_EXTRA_DT;
    }
    if (is_unstable(run, TSL_AT_30) || is_unstable(run, TSL_AT_20)) {
        return TSL_UNSTABLE;
    }
    double power = order_of(onset);
    bool is_timer = run->evidence->role == TSL_PLAIN && keeps_beat(run);
    bool is_erratic = isnan(power) && !is_timer;
    if (is_erratic && !stalls_when_fast(run) && is_hit_or_miss(run)) {
        return TSL_LONG_FRAMES;
    }
    if (stalls_when_fast(run) || falls_short_when_fast(run) ||
        (is_erratic && never_converges(onset) && never_converges(run))) {
        return TSL_SHORT_FRAMES;
    }
    if (!isnan(power) && !is_timer &&
        gap(onset, TSL_AT_60, TSL_AT_120) > BEYOND_INTEGRATION * swing(onset, TSL_AT_60)) {
        return TSL_EXTRA_DT;
    }
    *order = power;
    return power > SECOND_ORDER ? TSL_HIGHER_ORDER : TSL_FIRST_ORDER;
}

/* Only slow or uneven displays are as bad as `worst`, so their kind says why. */
static tsl_diagnosis cause_on_other_displays(const inquiry *it, tsl_severity worst, double *order) {
    bool on_slow = false;
    bool on_uneven = false;
    bool is_in_proportion = true;
    for (size_t display = TSL_AT_30; display < it->evidence->count; display++) {
        if (it->evidence->grades[display].severity == worst) {
            on_slow |= on(it, display)->longest_frame > TSL_TIGHTEST_CAP;
            on_uneven |= on(it, display)->longest_frame <= TSL_TIGHTEST_CAP &&
                         on(it, display)->shortest_frame > 0;
            is_in_proportion &=
                gap(it, display, TSL_AT_480) < IN_PROPORTION * gap(it, TSL_AT_60, TSL_AT_480);
        }
    }
    if (is_in_proportion || is_unstable(it, TSL_AT_30) || stalls_when_fast(it)) {
        return cause_on_steady_displays(it, order);
    }
    /* Uneven frames alone show a timer whose period happens to fit every steady display. */
    return on_slow ? TSL_LONG_FRAMES : on_uneven ? TSL_FIRST_ORDER : TSL_EMPTY_FRAMES;
}

tsl_diagnosis tsl_diagnose(const tsl_evidence *evidence, tsl_severity worst, double *order) {
    double onset = INFINITY;
    bool is_on_fast = false;
    for (size_t display = TSL_AT_480; display <= TSL_AT_30; display++) {
        const tsl_grade *grade = &evidence->grades[display];
        if (tsl_trace_first_lost(&evidence->traces[display]) < evidence->traces[display].count) {
            bool grew = tsl_extent_size(grade->outline.extent) > OVERFLOWING;
            return grew ? TSL_UNSTABLE : TSL_NOT_FINITE;
        }
        onset = display < TSL_AT_30 ? tsl_min(onset, grade->since) : onset;
        is_on_fast |= display < TSL_AT_30 && grade->severity == worst;
    }
    inquiry it = {evidence, isfinite(onset) ? onset - ONSET_SECONDS / 2 : 0, onset + ONSET_SECONDS};
    return is_on_fast ? cause_on_steady_displays(&it, order)
                      : cause_on_other_displays(&it, worst, order);
}
