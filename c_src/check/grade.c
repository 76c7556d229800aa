#include "check/grade.h"

#include "base/numeric.h"

#include <math.h>
#include <stdlib.h>

/* A fade that has all but ended has no swing left, so this share of its largest still counts. */
static const double REMEMBERED_SWING = 0.1;

/* Math.floor of a total that ends on 80 gives 79 on some displays. Past this, 1 is under 2%. */
static const double LARGE_COUNT = 50;

/* Means may differ by twice what single runs stray: a player could not tell that from luck. Luck
 * keeps the share that it has after 10 s, or a long run would fail what a short one passes. */
static const double LUCK_ALLOWED = 2, LUCK_SECONDS = 10;

/* A cycle that frames drive goes twice as fast at twice the rate. Half as fast again is proof. */
static const double FRAME_DRIVEN = 1.5, STRAY_PEAKS = 4;

/* A hitch of 300 ms is 18 frames, so it makes an error that is slight at 60 fps 18 times as large.
 */
static const double HITCH = 0.1, HITCH_ERROR = 18;

/* A timer that fires once a frame needs up to this many seconds to work off a hitch. */
static const double CATCHING_UP = 0.3;

/* When a list loses an item a frame late, each place in it holds another item for this long. */
enum { SHIFTING_FRAMES = 2 };

/* How far another display may be from one frame of the design display. */
typedef struct {
    double distance;
    double speed; /* motion that the frames nearby do not show, of which 1.5 frames are allowed */
} leeway;

typedef struct {
    const tsl_evidence *evidence;
    tsl_window design, swing, other;
    bool is_design_exact; /* it retraces 480 fps, which then stands in for it with more frames */
    double design_frame;
    leeway *leeways;
} band;

typedef struct {
    double first, last;
    bool after_hitch; /* and at other times, but only while it caught up with a hitch */
} times_outside;

/* The speed just before entry i, from the gentler of two frames so that a jump does not count. */
static double speed_before(const tsl_trace *trace, size_t i) {
    const double *at = &trace->values[i];
    if (i < 2 || !tsl_is_number(at[0]) || !tsl_is_number(at[-1]) || !tsl_is_number(at[-2])) {
        return 0;
    }
    return tsl_min(fabs(at[0] - at[-1]), fabs(at[-1] - at[-2])) / trace->seconds[1];
}

/* When a list loses an item, each place in it passes to the next item, so a place seems to stand
 * still. What moves is the items themselves: at their top speed, or as fast as the list fills. */
static double speed_of_list(const tsl_evidence *evidence) {
    const tsl_trace *trace = &evidence->traces[evidence->role == TSL_ITEM ? TSL_AT_480 : TSL_AT_30];
    double speed = 0;
    for (size_t i = 1; evidence->role != TSL_PLAIN && i < trace->count; i++) {
        double filling = (trace->values[i] - trace->values[i - 1]) / trace->seconds[1];
        speed = tsl_max(speed, evidence->role == TSL_ITEM ? speed_before(trace, i) : filling);
    }
    return speed;
}

static void find_leeways(band *it) {
    const tsl_evidence *evidence = it->evidence;
    const tsl_trace *design = it->design.trace;
    double list_speed = speed_of_list(evidence);
    size_t stride = (size_t)tsl_max(1, it->design_frame / design->seconds[1]);
    double swing = 0;
    double largest_swing = 0;
    double stopping_speed = 0;
    for (size_t i = 0; i < design->count; i++) {
        double now = design->seconds[i];
        swing =
            i % stride ? swing : tsl_extent_size(tsl_window_move(&it->swing, now - 0.5, now + 0.5));
        largest_swing = tsl_max(largest_swing, swing);
        double distance = TSL_SLIGHT_SHARE * tsl_max(swing, REMEMBERED_SWING * largest_swing);
        bool is_crowd = evidence->role == TSL_LENGTH && design->values[i] > 1;
        bool is_rounded = is_crowd || (evidence->is_whole && tsl_is_number(design->values[i]) &&
                                       fabs(design->values[i] - design->values[0]) >= LARGE_COUNT);
        double speed = evidence->role == TSL_ITEM || is_crowd ? list_speed : 0;
        /* A key is let go at a frame's edge, so a body comes to rest up to a frame further on. */
        bool rests = i > 1 && design->values[i] == design->values[i - 1];
        stopping_speed = rests ? tsl_max(stopping_speed, speed_before(design, i - 2)) : 0;
        it->leeways[i] = (leeway){tsl_max(distance, is_rounded) + evidence->tolerance,
                                  tsl_max(speed, stopping_speed)};
    }
}

/* Whether `from`, at entry i, is somewhere that `to` was between the two times. `to` may have
 * stepped over a brief peak, so it is enough to match `from` within half of one of its frames. */
static bool is_matched(band *it, tsl_window *from, size_t i, tsl_window *to, const double times[2],
                       double to_frame, double reach) {
    double now = from->trace->seconds[i];
    double value = from->trace->values[i];
    size_t j = to->last = tsl_trace_seek(to->trace, to->last, now);
    const double *beside = &to->trace->values[j];
    if (j + 1 < to->trace->count && tsl_is_number(beside[0]) && tsl_is_number(beside[1])
            ? (value - beside[0]) * (value - beside[1]) <= 0
            : value == beside[0]) {
        return true;
    }
    double brief = it->evidence->role == TSL_LENGTH ? reach : to_frame / 2;
    tsl_extent here = tsl_window_move(from, now - brief, now + brief);
    tsl_extent there = tsl_window_move(to, times[0], times[1]);
    if (here.labels & there.labels) {
        return true;
    }
    size_t entry = from == &it->design ? i : j;
    const leeway *allowed = &it->leeways[entry];
    if (it->evidence->role == TSL_ITEM && (here.labels | there.labels)) {
        /* The list's length answers for a missing item. This one need only be in a usual place. */
        there = to->tree[1];
        if (here.low > here.high || there.low > there.high || allowed->speed == 0) {
            return true;
        }
    }

    double hitch = reach > TSL_SLIGHT_FRAMES * HITCH && !it->is_design_exact ? HITCH_ERROR : 1;
    const leeway *soon = &it->leeways[tsl_trace_seek(it->design.trace, entry, now + reach)];
    double distance = hitch * allowed->distance + tsl_max(allowed->speed, soon->speed) * reach;
    if (from->trace->luck) {
        distance += LUCK_ALLOWED * tsl_max(from->trace->luck[i], to->trace->luck[j]) *
                    sqrt(tsl_max(1, now / LUCK_SECONDS));
    }
    return here.low <= there.high + distance && here.high >= there.low - distance;
}

/* Each frame of either display must be matched on the other. The game may have thrown away the
 * part of any frame that is over `cap`, or the whole of a hitch, and so be that much behind. */
static times_outside compare(band *it, double cap) {
    bool needs_last = it->evidence->is_whole && isinf(cap);
    const tsl_trace *design = it->design.trace;
    const tsl_trace *other = it->other.trace;
    times_outside outside = {INFINITY, -INFINITY, false};
    double caught_up = 0;
    double design_frame = it->design_frame;
    double longest = 0;
    double lost = 0;
    for (size_t i = 1, j = 1; i < other->count && (needs_last || isinf(outside.first)); i++) {
        double now = other->seconds[i];
        double frame = now - other->seconds[i - 1];
        longest = tsl_max(longest, frame);
        lost +=
            frame > tsl_max(cap, HITCH) ? frame : tsl_max(0, frame - tsl_max(cap, design_frame));
        double reach = TSL_SLIGHT_FRAMES * tsl_max(longest, design_frame);
        double late =
            tsl_max(reach, lost + TSL_SLIGHT_FRAMES * tsl_max(design_frame, tsl_min(longest, cap)));
        double early = TSL_SLIGHT_FRAMES * tsl_max(design_frame, tsl_min(longest, HITCH));
        bool fits = now + early > design->seconds[design->count - 1] ||
                    is_matched(it, &it->other, i, &it->design, (double[]){now - late, now + reach},
                               design->seconds[1], reach);
        /* Each test covers a whole frame of the other display, so two a frame are enough. */
        size_t stride = (size_t)tsl_max(1, longest / design->seconds[1] / 2);
        for (; j < design->count && design->seconds[j] + late <= now; j += stride) {
            double then = design->seconds[j];
            fits &= is_matched(it, &it->design, j, &it->other,
                               (double[]){then - reach, then + late}, longest, reach);
        }
        caught_up = frame > HITCH ? now + CATCHING_UP : caught_up;
        if (!fits && now <= caught_up) {
            outside.after_hitch = true;
        } else if (!fits) {
            outside.first = tsl_min(outside.first, now);
            outside.last = now;
        }
    }
    return outside;
}

/* A right game can be early or late, since a key press waits for the next frame. But the frames of
 * 60, 120 and 240 fps all end on frames of 480 fps, so it then takes exactly the values that it
 * took there. A game that integrates with an error takes values in between. */
static tsl_agreement retrace(const tsl_evidence *evidence, size_t display, double reach) {
    const tsl_trace *trace = &evidence->traces[display];
    const tsl_trace *finest = &evidence->traces[TSL_AT_480];
    tsl_agreement agreement = TSL_TIGHT;
    int strays = 0;
    double end = finest->seconds[finest->count - 1] + TSL_INSTANT;
    for (size_t i = 0, j = 0; i < trace->count && trace->seconds[i] < end; i++) {
        double now = trace->seconds[i];
        j = tsl_trace_seek(finest, j, now);
        double value = trace->values[i];
        const double *beside = &finest->values[j];
        bool is_between = now - finest->seconds[j] > TSL_INSTANT && j + 1 < finest->count;
        if (fabs(value - beside[0]) <= evidence->tolerance ||
            (is_between && (value - beside[0]) * (value - beside[1]) <= 0)) {
            strays = 0;
            continue;
        }
        size_t k = tsl_trace_seek(finest, j, now - reach);
        size_t last = tsl_trace_seek(finest, j, now + reach);
        while (k <= last && !(fabs(value - finest->values[k]) <= evidence->rounding)) {
            k++;
        }
        strays = k > last && now + tsl_min(reach, HITCH) < end ? strays + 1 : 0;
        if (strays > (evidence->role == TSL_ITEM ? SHIFTING_FRAMES : 0)) {
            return TSL_DIFFERS;
        }
        agreement = TSL_WITHIN_A_FRAME;
    }
    return agreement;
}

/* A blink in every frame passes through all its values at once, so it always seems on time. */
static bool cycles_with_frames(const tsl_evidence *evidence, size_t display) {
    const tsl_trace *traces = evidence->traces;
    return display == TSL_AT_240 && !traces->luck &&
           tsl_trace_gap(&traces[TSL_AT_60], &traces[TSL_PADDED], INFINITY).worst >
               evidence->tolerance &&
           tsl_trace_peaks(&traces[TSL_AT_480]) >
               FRAME_DRIVEN * tsl_trace_peaks(&traces[TSL_AT_240]) + STRAY_PEAKS;
}

static tsl_grade grade(band *it, size_t display) {
    const tsl_evidence *evidence = it->evidence;
    const tsl_trace *trace = &evidence->traces[display];
    tsl_grade grade = {.shortest_frame = INFINITY};
    for (size_t i = 1; i < trace->count; i++) {
        double frame = trace->seconds[i] - trace->seconds[i - 1];
        grade.shortest_frame = tsl_min(grade.shortest_frame, frame);
        grade.longest_frame = tsl_max(grade.longest_frame, frame);
    }
    size_t lost = tsl_trace_first_lost(trace);
    grade.since = lost < trace->count ? trace->seconds[lost] : INFINITY;
    grade.since = cycles_with_frames(evidence, display) ? 0 : grade.since;
    grade.agreement = retrace(evidence, display, TSL_SLIGHT_FRAMES * grade.longest_frame);
    bool stumbles = false;
    if (grade.agreement == TSL_DIFFERS || !it->is_design_exact) {
        if (!it->other.trace) {
            find_leeways(it);
        }
        it->other = tsl_window_open(trace, it->other.tree);
        times_outside outside = compare(it, INFINITY);
        if ((isfinite(outside.first) || outside.after_hitch) &&
            grade.longest_frame > TSL_TIGHTEST_CAP) {
            grade.agreement = isfinite(outside.first) ? TSL_LOSES_TIME : grade.agreement;
            grade.ends_behind = outside.last > trace->seconds[trace->count - 1] - 1;
            outside = compare(it, TSL_TIGHTEST_CAP);
        }
        grade.since = tsl_min(grade.since, outside.first);
        stumbles = outside.after_hitch;
    }
    bool is_on_grid = display == TSL_AT_240 || display == TSL_AT_120 || display == TSL_AT_60;
    if (isfinite(grade.since)) {
        grade.severity = TSL_NOTICEABLE;
        grade.agreement = TSL_DIFFERS;
    } else if ((stumbles || (is_on_grid && grade.agreement == TSL_DIFFERS)) && !trace->luck) {
        grade.severity = TSL_SLIGHT;
        grade.agreement = TSL_DIFFERS;
    }
    return grade;
}

bool tsl_grade_displays(const tsl_evidence *evidence) {
    double frame = evidence->traces[evidence->design].seconds[1];
    bool is_exact = retrace(evidence, evidence->design, TSL_SLIGHT_FRAMES * frame) != TSL_DIFFERS;
    const tsl_trace *design = &evidence->traces[is_exact ? TSL_AT_480 : evidence->design];
    size_t most = 0;
    for (size_t display = 0; display < evidence->count; display++) {
        most = evidence->traces[display].count > most ? evidence->traces[display].count : most;
    }
    tsl_extent *trees = malloc(2 * (design->count + most) * sizeof *trees);
    band it = {evidence, .is_design_exact = is_exact, .design_frame = frame,
               .leeways = malloc(design->count * sizeof *it.leeways)};
    bool has_memory = trees && it.leeways;
    if (has_memory) {
        it.design = it.swing = tsl_window_open(design, trees);
        it.other.tree = trees + 2 * design->count;
        for (size_t display = TSL_AT_480; display < evidence->count; display++) {
            evidence->grades[display] = grade(&it, display);
        }
    }
    free(trees);
    free(it.leeways);
    return has_memory;
}
