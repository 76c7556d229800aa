/* The band around the design display's trace. A display that leaves it is noticeable. */
#include "check/grade.h"

#include "base/numeric.h"

#include <math.h>

/* A fade that has all but ended has no swing left, so this share of its largest still counts. */
static const double REMEMBERED_SWING = 0.1;

/* Math.floor of a total that ends on 80 gives 79 on some displays. Past this, 1 is under 2%. */
static const double LARGE_COUNT = 50;

/* Luck keeps the share that it has after 10 s, or a long run would fail what a short one passes. */
static const double LUCK_SECONDS = 10;

/* A hitch of 300 ms is 18 frames, so it makes an error that is slight at 60 fps 18 times larger. */
static const double HITCH_ERROR = 18;

typedef struct {
    const tsl_evidence *evidence;
    tsl_window design, swing, other;
    bool is_design_exact; /* it retraces 480 fps, which then stands in for it with more frames */
    bool stumbles;        /* `other` left the band while it caught up with a hitch */
    double design_frame, top_speed;
} band;

static void find_leeways(band *it, bool is_steered) {
    const tsl_evidence *evidence = it->evidence;
    const tsl_trace *design = it->design.trace;
    const double *values = design->values;
    double frame = design->seconds[1];
    /* When a list loses an item, each place in it passes to the next item, so a place seems to
     * stand still. What moves is the items: at their top speed, or as fast as the list fills. */
    size_t seen_on = evidence->role == TSL_LENGTH ? TSL_AT_30 : TSL_AT_480;
    const tsl_outline *seen = &evidence->grades[seen_on].outline;
    it->top_speed =
        (seen_on == TSL_AT_30 ? seen->top_rise : seen->top_stride) / seen->longest_frame;
    size_t stride = (size_t)tsl_max(1, it->design_frame / frame);
    double swing = 0;
    double largest_swing = 0;
    double stopping = 0;
    double steering = 0;
    for (size_t i = 0; i < design->count; i++) {
        double now = design->seconds[i];
        /* A slide that slows to a stop is one movement, and keeps its swing until it turns. */
        double move = i > 1 ? values[i] - values[i - 1] : 0;
        double last_move = i > 1 ? values[i - 1] - values[i - 2] : 0;
        if (i % stride == 0 || move * last_move <= 0) {
            double around = tsl_extent_size(tsl_window_move(&it->swing, now - 0.5, now + 0.5));
            swing = move * last_move > 0 ? tsl_max(swing, around) : around;
        }
        largest_swing = tsl_max(largest_swing, swing);
        double distance = TSL_SLIGHT_SHARE * tsl_max(swing, REMEMBERED_SWING * largest_swing);
        bool is_crowd = evidence->role == TSL_LENGTH && values[i] > 1;
        bool is_rounded = is_crowd || (evidence->is_whole && tsl_is_number(values[i]) &&
                                       fabs(values[i] - values[0]) >= LARGE_COUNT);
        double speed = evidence->role == TSL_ITEM || is_crowd ? it->top_speed : 0;
        /* A key is let go at a frame's edge, so a body comes to rest up to a frame further on.
         * Where keys make the only difference, each press so far may have added such a frame. */
        double last_stride = tsl_min(fabs(last_move), it->top_speed * frame);
        stopping = move == 0 ? tsl_max(stopping, last_stride) : 0;
        steering += is_steered ? fabs(move - last_move) : 0;
        evidence->leeways[i] = (tsl_leeway){tsl_max(distance, is_rounded) + evidence->tolerance,
                                            tsl_max(speed, tsl_max(stopping, steering) / frame)};
    }
}

/* Whether `from`, at entry i, is somewhere that `to` was between the two times. `to` may have
 * stepped over a brief peak, so it is enough to match `from` within half of one of its frames. */
static bool is_matched(band *it, tsl_window *from, size_t i, tsl_window *to, const double times[2],
                       double to_frame, double reach) {
    double now = from->trace->seconds[i];
    size_t j = to->last = tsl_trace_seek(to->trace, to->last, now);
    size_t entry = from == &it->design ? i : j;
    const tsl_leeway *allowed = &it->evidence->leeways[entry];
    if (fabs(from->trace->values[i] - to->trace->values[j]) <= allowed->distance ||
        tsl_trace_passes(to->trace, j, from->trace->values[i])) {
        return true;
    }
    double brief = it->evidence->role == TSL_LENGTH ? reach : to_frame / 2;
    tsl_extent here = tsl_window_move(from, now - brief, now + brief);
    tsl_extent there = tsl_window_move(to, times[0], times[1]);
    if (here.labels & there.labels) {
        return true;
    }
    if (it->evidence->role == TSL_ITEM && (here.labels | there.labels)) {
        /* The list's length answers for a missing item. This one need only be in a usual place. */
        there = to->tree[1];
        if (here.low > here.high || there.low > there.high || allowed->speed == 0) {
            return true;
        }
    }
    double hitch = reach > TSL_SLIGHT_FRAMES * TSL_HITCH && !it->is_design_exact ? HITCH_ERROR : 1;
    const tsl_leeway *soon =
        &it->evidence->leeways[tsl_trace_seek(it->design.trace, entry, now + reach)];
    /* A body that appears or vanishes in a long frame skips that much of its path. */
    double speed = there.labels ? it->top_speed : tsl_max(allowed->speed, soon->speed);
    double distance = hitch * allowed->distance + speed * reach;
    if (from->trace->luck) {
        distance += tsl_max(from->trace->luck[i], to->trace->luck[j]) *
                    sqrt(tsl_max(1, now / LUCK_SECONDS)) * reach /
                    (TSL_SLIGHT_FRAMES * it->design_frame);
    }
    return here.low <= there.high + distance && here.high >= there.low - distance;
}

/* Each frame of either display must be matched on the other. The game may have thrown away the
 * part of any frame that is over `cap`, or the whole of a hitch, and so be that much behind.
 * Returns when it left the band, or infinity. */
static double compare(band *it, double cap) {
    const tsl_trace *design = it->design.trace;
    const tsl_trace *other = it->other.trace;
    it->stumbles = false;
    double caught_up = 0;
    double design_frame = it->design_frame;
    double longest = 0;
    double lost = 0;
    for (size_t i = 1, j = 1; i < other->count; i++) {
        double now = other->seconds[i];
        double frame = now - other->seconds[i - 1];
        longest = tsl_max(longest, frame);
        /* A count that no cap holds back, and that did nothing in a hitch, has missed something. */
        bool may_drop = it->evidence->is_capped || !it->evidence->is_whole ||
                        other->values[i] != other->values[i - 1];
        lost += frame > tsl_max(cap, TSL_HITCH) ? may_drop * frame
                                                : tsl_max(0, frame - tsl_max(cap, design_frame));
        double reach = TSL_SLIGHT_FRAMES * tsl_max(longest, design_frame);
        double late =
            tsl_max(reach, lost + TSL_SLIGHT_FRAMES * tsl_max(design_frame, tsl_min(longest, cap)));
        double early = TSL_SLIGHT_FRAMES * tsl_max(design_frame, tsl_min(longest, TSL_HITCH));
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
        caught_up = frame > TSL_HITCH ? now + TSL_CATCHING_UP * frame : caught_up;
        if (!fits && now > caught_up) {
            return now;
        }
        it->stumbles |= !fits;
    }
    return INFINITY;
}

static void place(band *it, tsl_grade *grade) {
    double since = compare(it, INFINITY);
    if ((isfinite(since) || it->stumbles) && grade->outline.longest_frame > TSL_TIGHTEST_CAP) {
        grade->agreement = isfinite(since) ? TSL_LOSES_TIME : grade->agreement;
        since = compare(it, TSL_TIGHTEST_CAP);
    }
    grade->since = tsl_min(grade->since, since);
    /* A stumble is slight, but items that fell due in a hitch rightly start in a bunch. */
    bool counts = it->stumbles && !it->other.trace->luck && it->evidence->role == TSL_PLAIN;
    grade->severity = counts ? TSL_SLIGHT : grade->severity;
}

void tsl_band_compare(const tsl_evidence *evidence, bool is_steered) {
    bool is_exact = evidence->grades[evidence->design].agreement != TSL_DIFFERS;
    const tsl_trace *design = &evidence->traces[is_exact ? TSL_AT_480 : evidence->design];
    band it = {evidence, .is_design_exact = is_exact,
               .design_frame = evidence->traces[evidence->design].seconds[1]};
    for (size_t display = TSL_AT_480; display < evidence->count; display++) {
        if (evidence->grades[display].agreement == TSL_DIFFERS || !is_exact) {
            if (!it.design.trace) {
                it.design = it.swing = tsl_window_open(design, evidence->trees);
                find_leeways(&it, is_steered);
            }
            it.other =
                tsl_window_open(&evidence->traces[display], evidence->trees + 2 * design->count);
            place(&it, &evidence->grades[display]);
        }
    }
}
