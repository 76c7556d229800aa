#include "probe/pace.h"

#include "base/numeric.h"

#include <stdlib.h>
#include <string.h>

/* A pace is measured over at least this many gaps. */
static const double FEWEST_GAPS = 6;

/* Every timer is a little late at 30 fps, so there it must be about twice as far out. */
static const double NOTICEABLE_WHEN_SLOW = 0.15;

/* Anything slower than this many seconds is a timer of the game's, and anything faster a limiter.
 */
static const double LONGEST_LIMITER = 0.075;

static int ascending(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

/* The seconds from one run to the next, or NaN unless most gaps are within a frame of the median.
 * Only a gate's or a function's writes are runs: for anything else, they may be many objects. */
double tsl_pace_period(const site *it, tsl_run run) {
    const tsl_site_tally *tally = &it->runs[run];
    size_t count = (size_t)tsl_min(tally->gap_count, TSL_KEPT_GAPS);
    double sorted[TSL_KEPT_GAPS];
    memcpy(sorted, tally->gaps, sizeof sorted);
    qsort(sorted, count, sizeof *sorted, ascending);
    double seconds = 0;
    double runs = 0;
    double regular = 0;
    for (size_t i = 0; i < count; i++) {
        if (fabs(tally->gaps[i] - sorted[count / 2]) < (1 + ABOUT_EQUAL) / it->fps[run]) {
            seconds += tally->gaps[i];
            runs += it->form >= TSL_FORM_GATE ? tally->gap_writes[i] : 1;
            regular++;
        }
    }
    return regular >= FEWEST_GAPS && regular >= MAJORITY * (double)count ? seconds / runs : NAN;
}

/* Waiting for a frame makes a period longer by one frame at most. Any more has another cause. */
tsl_site_verdict tsl_pace_judge(const site *it, double fast_period) {
    const tsl_site_tally *fast = &it->runs[TSL_RUN_FAST];
    double period = tsl_pace_period(it, TSL_RUN_DESIGN);
    tsl_site_verdict worst = {0};
    bool waits = fast_period > TSL_SLIGHT_FRAMES / it->fps[TSL_RUN_FAST] &&
                 is_near(fast->writes, fast->frames_run);
    bool counts_frames = is_near(period / fast_period, speed_up(it, TSL_RUN_FAST));
    for (tsl_run run = TSL_RUN_FAST; waits && !counts_frames && run <= TSL_RUN_SLOW; run++) {
        double other = tsl_pace_period(it, run);
        double frame = 1 / tsl_min(it->fps[run], it->fps[TSL_RUN_DESIGN]);
        double noticeable = run == TSL_RUN_SLOW ? NOTICEABLE_WHEN_SLOW : NOTICEABLE_SHARE;
        tsl_severity severity = severity_of(fabs(period / other - 1), noticeable);
        if (fabs(other - period) < (1 + ABOUT_EQUAL) * frame && severity > worst.severity) {
            bool is_backlog = run == TSL_RUN_SLOW && period < frame;
            worst = verdict(is_backlog ? TSL_LONG_FRAMES : TSL_FIRST_ORDER, TSL_PACE, it->fps[run],
                            period / other);
            worst.severity = severity;
        }
    }
    return worst;
}

/* Behind a limiter that passes on the true dt, each step is longer where there are fewer. */
bool tsl_pace_is_per_step(const site *it) {
    const tsl_site_tally *design = &it->runs[TSL_RUN_DESIGN];
    const tsl_site_tally *slow = &it->runs[TSL_RUN_SLOW];
    const tsl_site_tally *fast = &it->runs[TSL_RUN_FAST];
    double on_slow = amount_ratio(it, TSL_RUN_SLOW, FEWEST_GAPS) * slow->objects / slow->writes;
    double on_fast = amount_ratio(it, TSL_RUN_FAST, FEWEST_GAPS) * fast->objects / fast->writes;
    double usual = design->objects / design->writes;
    /* Where the slow display halves the pace, a step by dt doubles, and play cannot blur that. */
    bool halves =
        is_near(tsl_pace_period(it, TSL_RUN_SLOW), 2 * tsl_pace_period(it, TSL_RUN_DESIGN));
    return halves ? on_slow < sqrt(2) * usual : is_near(on_slow, usual) && is_near(on_fast, usual);
}

/* Returns the first limiter, or function, whose pace is noticeable, and clears the others. */
static tsl_site_verdict *first_limited(tsl_site_verdict *verdicts, size_t count, tsl_form form) {
    tsl_site_verdict *first = NULL;
    for (tsl_site_verdict *it = verdicts; it < verdicts + count; it++) {
        bool is_limited = it->form == form && it->period < LONGEST_LIMITER;
        if (is_limited && it->severity == TSL_NOTICEABLE && !first) {
            first = it;
        } else if (it->form == form && (is_limited || form == TSL_FORM_FUNCTION)) {
            it->severity = TSL_NONE;
        }
    }
    return first;
}

/* All that runs behind a limiter shares its pace, which is harmless unless something there moves
 * by the step. The game's own limiter is then the cause. Behind an engine's, each such line is. But
 * an engine that takes several steps in a slow frame, and too few, has only its callback to name.
 */
void tsl_pace_blame(tsl_site_verdict *verdicts, size_t count) {
    tsl_site_verdict *gate = first_limited(verdicts, count, TSL_FORM_GATE);
    tsl_site_verdict *function = first_limited(verdicts, count, TSL_FORM_FUNCTION);
    const tsl_site_verdict *pace = gate ? gate : function;
    bool catches_up = pace && pace->diagnosis == TSL_LONG_FRAMES && pace->ratio > 0.5 + ABOUT_EQUAL;
    bool has_steps = false;
    for (tsl_site_verdict *it = verdicts; pace && it < verdicts + count; it++) {
        bool is_behind = it->is_per_step && is_near(it->period, pace->period);
        has_steps |= is_behind;
        if (is_behind && !gate && !catches_up) {
            it->severity = TSL_NOTICEABLE;
            it->diagnosis = TSL_IGNORES_DT;
            it->symptom = TSL_RATE;
            it->fps = pace->fps;
            it->ratio = pace->ratio;
        }
    }
    if (gate && !has_steps) {
        gate->severity = TSL_NONE;
    }
    if (function && (gate || !catches_up)) {
        function->severity = TSL_NONE;
    }
}
