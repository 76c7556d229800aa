#include "check/grade.h"

#include "base/numeric.h"

#include <math.h>

/* A cycle that frames drive goes twice as fast at twice the rate. Half as fast again is proof.
 * A run's start and end may each add a peak. */
static const double FRAME_DRIVEN = 1.5, STRAY_PEAKS = 2;

/* A cycle that lasts this many frames is sure to be seen, so both displays should count it. */
static const double CLEAR_CYCLE = 3;

/* A sharp turn, or a list that loses an item a frame late, gives odd values for this long. */
enum { STRAY_FRAMES = 2 };

/* Looks for each of a display's values at 480 fps, up to `frames` of the display's early or late.
 * Unless it is exact, the search takes values between frames, and waits after each hitch. */
static tsl_agreement retrace(const tsl_evidence *evidence, size_t display, double frames,
                             bool is_exact) {
    const tsl_trace *trace = &evidence->traces[display];
    const tsl_trace *finest = &evidence->traces[TSL_AT_480];
    /* In a game with a fixed step of its own, a key press waits for that too. */
    bool has_step = !evidence->is_whole && evidence->grades[TSL_AT_480].outline.top_stride == 0;
    double reach =
        frames * evidence->grades[display].outline.longest_frame + has_step * TSL_LONGEST_STEP;
    double end = finest->seconds[finest->count - 1] - tsl_min(reach, TSL_HITCH);
    bool may_stray = evidence->role == TSL_ITEM || (!is_exact && !evidence->is_whole);
    tsl_agreement agreement = TSL_TIGHT;
    double caught_up = 0;
    for (size_t i = 1, j = 0, found = 0; i < trace->count && trace->seconds[i] <= end; i++) {
        double now = trace->seconds[i];
        double value = trace->values[i];
        double frame = now - trace->seconds[i - 1];
        caught_up = frame > TSL_HITCH && !is_exact ? now + TSL_CATCHING_UP * frame : caught_up;
        j = tsl_trace_seek(finest, j, now);
        if (now < caught_up || fabs(value - finest->values[j]) <= evidence->tolerance ||
            (now - finest->seconds[j] > TSL_INSTANT && tsl_trace_passes(finest, j, value))) {
            found = i;
            continue;
        }
        size_t k = tsl_trace_seek(finest, j, now - reach);
        for (; found < i && k + 1 < finest->count && finest->seconds[k] < now + reach; k++) {
            bool is_near = fabs(value - finest->values[k + 1]) <= evidence->rounding ||
                           value == finest->values[k];
            found = is_near || (!is_exact && tsl_trace_passes(finest, k, value)) ? i : found;
        }
        if (i > found + (may_stray ? STRAY_FRAMES : 0)) {
            return TSL_DIFFERS;
        }
        agreement = TSL_WITHIN_A_FRAME;
    }
    return agreement;
}

/* Whether each frame moves at a speed that it holds steadily at 480 fps, within a frame of then. */
static bool keeps_speed(const tsl_evidence *evidence, size_t display) {
    const tsl_trace *trace = &evidence->traces[display];
    const tsl_trace *finest = &evidence->traces[TSL_AT_480];
    double reach = 2 * evidence->grades[display].outline.longest_frame;
    bool is_so = true;
    for (size_t i = 1, k = 0; is_so && i + 1 + STRAY_FRAMES < trace->count; i++) {
        double now = trace->seconds[i];
        double frames = (now - trace->seconds[i - 1]) / finest->seconds[1];
        double least = INFINITY;
        double most = -INFINITY;
        size_t last = tsl_trace_seek(finest, k, now + reach);
        for (k = tsl_trace_seek(finest, k, now - 2 * reach); k + 2 <= last; k++) {
            const double *at = &finest->values[k];
            if (fabs(at[2] - 2 * at[1] + at[0]) <= evidence->rounding) {
                least = tsl_min(least, frames * (at[1] - at[0]));
                most = tsl_max(most, frames * (at[1] - at[0]));
            }
        }
        double moved = trace->values[i] - trace->values[i - 1];
        is_so = moved >= least - evidence->tolerance && moved <= most + evidence->tolerance;
    }
    return is_so;
}

/* A quick cycle passes through all its values within the band, so it always seems on time. Its
 * peaks are counted instead: of a blink in each frame, and of a list's items as they move up. */
static bool miscounts_cycles(const tsl_evidence *evidence, size_t display) {
    const tsl_trace *traces = evidence->traces;
    const tsl_outline *finest = &evidence->grades[TSL_AT_480].outline;
    const tsl_outline *own = &evidence->grades[display].outline;
    if (evidence->role == TSL_ITEM && !evidence->is_whole &&
        finest->shortest_cycle > CLEAR_CYCLE * own->longest_frame) {
        return fabs(finest->peaks - own->peaks) > STRAY_PEAKS;
    }
    return display == TSL_AT_240 && finest->peaks > FRAME_DRIVEN * own->peaks + 2 * STRAY_PEAKS &&
           tsl_trace_gap(&traces[TSL_AT_60], &traces[TSL_PADDED], INFINITY).worst >
               evidence->tolerance;
}

/* A right game can be early or late, since a key press waits for the next frame. Three things show
 * that a quantity inside the band still depends on the frame rate. */
static bool depends(const tsl_evidence *evidence, size_t display, bool is_punctual) {
    const tsl_grade *grade = &evidence->grades[display];
    if (grade->agreement == TSL_TIGHT || evidence->traces->luck) {
        return false;
    }
    /* 1. It is exactly on time wherever there is no hitch, yet a hitch leaves a mark. */
    if (grade->outline.longest_frame > TSL_TIGHTEST_CAP) {
        return is_punctual && !evidence->is_capped &&
               retrace(evidence, display, 0, false) == TSL_DIFFERS;
    }
    /* 2. Frames of 60, 120 and 240 fps all end on frames of 480 fps, so a game that is only late
     * takes exactly its values there. An integration error gives values in between. */
    bool is_on_grid = display == TSL_AT_240 || display == TSL_AT_120 || display == TSL_AT_60;
    /* 3. A press waits a frame at most, but a timer that drops its remainder gets ever later. */
    return evidence->role != TSL_LENGTH && ((is_on_grid && grade->agreement == TSL_DIFFERS) ||
                                            retrace(evidence, display, 1, false) == TSL_DIFFERS);
}

void tsl_grade_displays(const tsl_evidence *evidence) {
    tsl_grade *grades = evidence->grades;
    bool is_punctual = true;
    for (size_t display = TSL_AT_480; display < evidence->count; display++) {
        const tsl_trace *trace = &evidence->traces[display];
        tsl_grade *grade = &grades[display];
        size_t lost = tsl_trace_first_lost(trace);
        grade->outline = tsl_trace_outline(trace);
        bool miscounts =
            display <= TSL_AT_60 && !trace->luck && miscounts_cycles(evidence, display);
        grade->since = miscounts ? 0 : lost < trace->count ? trace->seconds[lost] : INFINITY;
        grade->agreement = retrace(evidence, display, TSL_SLIGHT_FRAMES, true);
        is_punctual &= grade->agreement == TSL_TIGHT || grade->outline.longest_frame > TSL_HITCH;
    }
    is_punctual &= tsl_extent_size(grades[TSL_AT_480].outline.extent) > 0;
    bool is_steered = false;
    for (size_t display = TSL_AT_480; display < evidence->count; display++) {
        grades[display].severity = depends(evidence, display, is_punctual) ? TSL_SLIGHT : TSL_NONE;
        is_steered |= grades[display].severity == TSL_SLIGHT && display <= TSL_AT_60;
    }
    for (size_t display = TSL_AT_480; is_steered && display <= TSL_AT_60; display++) {
        is_steered = keeps_speed(evidence, display);
    }
    tsl_band_compare(evidence, is_steered);
}
