#include "probe/sites.h"

#include "base/numeric.h"
#include "check/grade.h"

#include <math.h>
#include <stdlib.h>

/* A power of dt is believed on this many votes, if it has this share of them. */
static const double FEWEST_VOTES = 2, MAJORITY = 0.65;

/* Two runs of one game do not repeat each other, so their means agree only to this share. */
static const double ABOUT_EQUAL = 0.15;

/* A mean is taken over at least this many frames, and a pace over this many gaps. */
static const double FEWEST_FRAMES = 3, FEWEST_GAPS = 6;

/* A speed or pace that is out by this much would be noticed. A 0.2 s timer at 144 fps is 8% fast.
 */
static const double NOTICEABLE_SHARE = 0.08;

/* Anything slower than this many seconds is a timer of the game's, and anything faster a limiter.
 */
static const double LONGEST_LIMITER = 0.075;

/* Jumps on two displays are the same jump if they start this close together, in seconds. */
static const double SAME_JUMP = 0.07;

/* A body is through a wall if it goes this share of its usual range beyond that range. */
static const double THROUGH_A_WALL = 0.25;

typedef struct {
    tsl_form form;
    const tsl_site_tally *runs;
    const double *fps;
} site;

static bool is_near(double ratio, double expected) {
    return fabs(ratio / expected - 1) < ABOUT_EQUAL;
}

static tsl_site_verdict verdict(tsl_diagnosis diagnosis, tsl_symptom symptom, double fps,
                                double ratio) {
    return (tsl_site_verdict){TSL_NOTICEABLE, diagnosis, symptom, .fps = fps, .ratio = ratio};
}

static tsl_severity severity_of(double share, double noticeable) {
    return share > noticeable ? TSL_NOTICEABLE : share > TSL_SLIGHT_SHARE ? TSL_SLIGHT : TSL_NONE;
}

static double speed_up(const site *it, tsl_run run) {
    return it->fps[run] / it->fps[TSL_RUN_DESIGN];
}

static double total(const double *votes) {
    return votes[TSL_POWER_0] + votes[TSL_POWER_1] + votes[TSL_POWER_2];
}

static bool is_elected(const double *votes, int power) {
    return votes[power] >= FEWEST_VOTES && votes[power] >= MAJORITY * total(votes);
}

static double mean_amount(const tsl_site_tally *tally) {
    return tally->amount_each / tally->frames_moved;
}

/* What it does to each object in a frame, against the design rate. NaN if it hardly ran. */
static double amount_ratio(const site *it, tsl_run run, double fewest) {
    const tsl_site_tally *design = &it->runs[TSL_RUN_DESIGN];
    bool is_known = it->runs[run].frames_moved >= fewest && design->frames_moved >= fewest;
    return is_known ? mean_amount(&it->runs[run]) / mean_amount(design) : NAN;
}

static bool moves_in_every_frame(const tsl_site_tally *tally) {
    return tally->frames_in_a_row >= tsl_max(FEWEST_FRAMES, tally->frames_moved / 2);
}

/* The power of dt that it follows, or TSL_POWERS if it does not act in every frame. */
static int power_of(const site *it) {
    const tsl_site_tally *probe = &it->runs[TSL_RUN_PROBE];
    const tsl_site_tally *fast = &it->runs[TSL_RUN_FAST];
    double ratio = amount_ratio(it, TSL_RUN_FAST, FEWEST_FRAMES);
    /* A fixed step that works off a backlog runs in a row of short frames, but not at 144 fps. */
    if (fast->frames_moved > TSL_PROBE_BLOCK && !moves_in_every_frame(fast)) {
        return TSL_POWERS;
    }
    if (is_elected(probe->at_once, TSL_POWER_0) && it->form != TSL_FORM_FOLLOW) {
        /* Under an engine that smooths dt, nothing responds at once. */
        if (total(probe->settled) < FEWEST_VOTES) {
            return ratio < 1 / sqrt(speed_up(it, TSL_RUN_FAST)) ? TSL_POWER_1 : TSL_POWER_0;
        }
        return is_elected(probe->settled, TSL_POWER_1)   ? TSL_POWER_1
               : is_elected(probe->settled, TSL_POWER_2) ? TSL_POWER_2
                                                         : TSL_POWER_0;
    }
    for (int power = 0; power < TSL_POWERS; power++) {
        if (is_elected(probe->at_once, power)) {
            return power;
        }
    }
    /* What lasts a few frames may never meet a switch, but it does as much in a frame at any rate.
     */
    bool is_brief = total(probe->at_once) < FEWEST_VOTES && probe->at_once[TSL_POWER_1] == 0 &&
                    moves_in_every_frame(fast) && moves_in_every_frame(&it->runs[TSL_RUN_DESIGN]);
    return is_brief && is_near(ratio, 1) ? TSL_POWER_0 : TSL_POWERS;
}

/* What answers a press or a mouse movement, and a velocity, should not shrink with the frame. */
static bool is_scaled_by_dt(const site *it) {
    const tsl_site_tally *fast = &it->runs[TSL_RUN_FAST];
    bool is_on_input = fast->frames_on_input > MAJORITY * fast->frames_moved;
    return (it->form == TSL_FORM_VELOCITY || is_on_input) &&
           is_near(amount_ratio(it, TSL_RUN_FAST, FEWEST_VOTES), 1 / speed_up(it, TSL_RUN_FAST));
}

static tsl_site_verdict judge_rounding(const site *it) {
    const tsl_site_tally *design = &it->runs[TSL_RUN_DESIGN];
    const tsl_site_tally *fast = &it->runs[TSL_RUN_FAST];
    double kept = (1 + fast->bias / fast->amount) / (1 + design->bias / design->amount);
    double error = fast->error / fast->amount;
    bool grows = error > (1 + ABOUT_EQUAL) * design->error / design->amount;
    tsl_site_verdict found = verdict(TSL_SHORT_FRAMES, TSL_ROUNDING, it->fps[TSL_RUN_FAST], kept);
    found.size = error;
    found.severity = severity_of(tsl_max(grows ? error : 0, fabs(kept - 1)), NOTICEABLE_SHARE);
    return found;
}

static int ascending(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

/* The seconds from one write of an object to its next. NaN unless most are within a frame of it. */
static double period_of(const site *it, tsl_run run) {
    tsl_site_tally tally = it->runs[run];
    size_t count = (size_t)tsl_min(tally.gap_count, TSL_KEPT_GAPS);
    qsort(tally.gaps, count, sizeof *tally.gaps, ascending);
    double sum = 0;
    double regular = 0;
    for (size_t i = 0; i < count; i++) {
        bool is_regular = fabs(tally.gaps[i] - tally.gaps[count / 2]) < 1.1 / it->fps[run];
        sum += is_regular ? tally.gaps[i] : 0;
        regular += is_regular;
    }
    bool is_known = regular >= FEWEST_GAPS && regular >= MAJORITY * (double)count;
    return is_known ? sum / regular * tally.objects / tally.writes : NAN;
}

/* Waiting for a frame makes a period longer by one frame at most. Any more has another cause. */
static tsl_site_verdict judge_pace(const site *it, double period) {
    tsl_site_verdict worst = {0};
    double at_fast = period_of(it, TSL_RUN_FAST);
    if (!(at_fast > TSL_SLIGHT_FRAMES / it->fps[TSL_RUN_FAST] &&
          period / at_fast < (1 - ABOUT_EQUAL) * speed_up(it, TSL_RUN_FAST))) {
        return worst;
    }
    for (tsl_run run = TSL_RUN_FAST; run <= TSL_RUN_SLOW; run++) {
        double other = period_of(it, run);
        double ratio = period / other;
        double frame = 1 / tsl_min(it->fps[run], it->fps[TSL_RUN_DESIGN]);
        /* Behind a limiter that passes on the true dt, a step grows as the pace falls. */
        double each = amount_ratio(it, run, FEWEST_FRAMES) * it->runs[run].objects /
                      it->runs[run].writes * it->runs[TSL_RUN_DESIGN].writes /
                      it->runs[TSL_RUN_DESIGN].objects;
        bool is_per_step = fabs(log(each)) < fabs(log(ratio)) / 4;
        /* A timer is always a little late at 30 fps, so there it must be twice as far out. */
        double noticeable = NOTICEABLE_SHARE * (run == TSL_RUN_SLOW ? 1.9 : 1);
        tsl_severity severity = severity_of(fabs(ratio - 1), noticeable);
        if (is_per_step && fabs(other - period) < frame * 1.01 && severity > worst.severity) {
            bool is_backlog = run == TSL_RUN_SLOW && period < frame;
            worst = verdict(is_backlog ? TSL_LONG_FRAMES : TSL_FIRST_ORDER, TSL_PACE, it->fps[run],
                            ratio);
            worst.severity = severity;
        }
    }
    return worst;
}

/* An engine's fixed step calls the game's update twice in a slow frame, but not always. */
static tsl_site_verdict judge_catching_up(const site *it, double period) {
    const tsl_site_tally *slow = &it->runs[TSL_RUN_SLOW];
    const tsl_site_tally *fast = &it->runs[TSL_RUN_FAST];
    double calls = slow->amount / slow->frames_moved;
    double ratio = calls * it->fps[TSL_RUN_SLOW] * period;
    bool is_stepped =
        fast->amount == fast->frames_moved && is_near(period_of(it, TSL_RUN_FAST), period);
    bool lags = is_stepped && calls > 1 + ABOUT_EQUAL && ratio < 1 - NOTICEABLE_SHARE &&
                slow->frames_in_a_row > (1 - TSL_SLIGHT_SHARE) * slow->frames_moved;
    return lags ? verdict(TSL_LONG_FRAMES, TSL_PACE, it->fps[TSL_RUN_SLOW], ratio)
                : (tsl_site_verdict){0};
}

static double height_at(const tsl_site_tally *tally, double seconds) {
    for (int i = 0; i < tally->arc_count; i++) {
        if (fabs(tally->arcs[i].seconds - seconds) < SAME_JUMP) {
            return tally->arcs[i].height;
        }
    }
    return NAN;
}

/* Euler's error is in step with dt, so the slow display's error foretells the fast one's. Heights
 * that differ through chaos do not fit that. */
static tsl_site_verdict judge_jumps(const site *it) {
    const tsl_site_tally *design = &it->runs[TSL_RUN_DESIGN];
    double foretold = (1 / speed_up(it, TSL_RUN_FAST) - 1) / (1 / speed_up(it, TSL_RUN_SLOW) - 1);
    tsl_site_verdict worst = {0};
    for (int i = 0; i < design->arc_count; i++) {
        const tsl_arc *arc = &design->arcs[i];
        double on_slow = height_at(&it->runs[TSL_RUN_SLOW], arc->seconds) - arc->height;
        double on_fast = height_at(&it->runs[TSL_RUN_FAST], arc->seconds) - arc->height;
        double share = fabs(on_slow) / arc->height;
        /* Nobody measures a spark's arc. Only the player's own jump is noticeable. */
        tsl_severity severity = severity_of(share, arc->follows_input > 0 ? TSL_SLIGHT_SHARE : 1);
        if (is_near(on_fast / on_slow, foretold) && severity > worst.severity) {
            worst = verdict(TSL_FIRST_ORDER, TSL_HEIGHT, it->fps[TSL_RUN_SLOW],
                            1 + on_slow / arc->height);
            worst.severity = severity;
            worst.size = fabs(on_slow);
        }
    }
    return worst;
}

static tsl_site_verdict judge_walls(const site *it) {
    const tsl_site_tally *design = &it->runs[TSL_RUN_DESIGN];
    const tsl_site_tally *fast = &it->runs[TSL_RUN_FAST];
    const tsl_site_tally *slow = &it->runs[TSL_RUN_SLOW];
    double range = design->high - design->low;
    double leeway = TSL_SLIGHT_FRAMES * mean_amount(design);
    bool agree = fabs(fast->high - design->high) < leeway && fabs(fast->low - design->low) < leeway;
    tsl_site_verdict found = verdict(TSL_LONG_FRAMES, TSL_ESCAPE, it->fps[TSL_RUN_SLOW], NAN);
    found.size = tsl_max(slow->high - design->high, design->low - slow->low);
    bool escapes =
        agree && slow->frames_moved > 0 && found.size > THROUGH_A_WALL * range + 2 * leeway;
    return escapes ? found : (tsl_site_verdict){0};
}

/* It runs on the fast display and never moves, though it moves all the time on the other two. */
static bool stalls_when_fast(const site *it) {
    const tsl_site_tally *runs = it->runs;
    return runs[TSL_RUN_FAST].frames_moved == 0 &&
           runs[TSL_RUN_FAST].frames_run > it->fps[TSL_RUN_FAST] &&
           runs[TSL_RUN_DESIGN].frames_moved > MAJORITY * runs[TSL_RUN_DESIGN].frames_run &&
           runs[TSL_RUN_SLOW].frames_moved > MAJORITY * runs[TSL_RUN_SLOW].frames_run;
}

static tsl_site_verdict judge_change(const site *it, int power, double period) {
    double fast_fps = it->fps[TSL_RUN_FAST];
    double faster = speed_up(it, TSL_RUN_FAST);
    if (power == TSL_POWER_0) {
        return verdict(TSL_IGNORES_DT, TSL_RATE, fast_fps, faster);
    }
    if (power == TSL_POWER_2) {
        return verdict(TSL_EXTRA_DT, TSL_RATE, fast_fps, 1 / faster);
    }
    if (power == TSL_POWER_1 && it->form == TSL_FORM_ROUND) {
        return judge_rounding(it);
    }
    if (it->form == TSL_FORM_STEP && is_scaled_by_dt(it)) {
        return verdict(TSL_EXTRA_DT, TSL_STRENGTH, fast_fps, 1 / faster);
    }
    if (it->form == TSL_FORM_STEP && stalls_when_fast(it)) {
        return verdict(TSL_SHORT_FRAMES, TSL_RATE, fast_fps, 0);
    }
    if (power == TSL_POWER_1 && it->form == TSL_FORM_STEP) {
        tsl_site_verdict walls = judge_walls(it);
        return walls.severity ? walls : judge_jumps(it);
    }
    return period < LONGEST_LIMITER ? judge_pace(it, period) : (tsl_site_verdict){0};
}

tsl_site_verdict tsl_judge_site(tsl_form form, const tsl_site_tally *tallies, const double *fps) {
    site it = {form, tallies, fps};
    int power = power_of(&it);
    double period = period_of(&it, TSL_RUN_DESIGN);
    tsl_site_verdict found = {0};
    if (form <= TSL_FORM_REPEAT) {
        found = judge_change(&it, power, period);
    } else if (form <= TSL_FORM_VELOCITY && is_scaled_by_dt(&it)) {
        found =
            verdict(TSL_EXTRA_DT, TSL_STRENGTH, fps[TSL_RUN_FAST], 1 / speed_up(&it, TSL_RUN_FAST));
    } else if (form == TSL_FORM_GATE) {
        found = judge_pace(&it, period);
    } else if (form == TSL_FORM_FUNCTION) {
        found = judge_catching_up(&it, period);
    }
    found.typical = mean_amount(&tallies[TSL_RUN_DESIGN]);
    found.uses_dt = form <= TSL_FORM_REPEAT && power == TSL_POWER_1 &&
                    moves_in_every_frame(&tallies[TSL_RUN_PROBE]);
    found.period = period;
    found.form = form;
    return found;
}

static bool is_limited(const tsl_site_verdict *it) {
    return it->symptom == TSL_PACE && it->period < LONGEST_LIMITER;
}

/* All that runs behind one limiter shares its pace. The limiter is named if it can be seen, else
 * the first step behind it, else the function. With no fixed step behind it, it is harmless. */
static const tsl_site_verdict *blame_for_pace(const tsl_site_verdict *verdicts, size_t count) {
    const tsl_site_verdict *first[TSL_FORM_NEUTRAL + 1] = {0};
    for (size_t i = count; i-- > 0;) {
        if (is_limited(&verdicts[i]) && verdicts[i].severity != TSL_NONE) {
            first[verdicts[i].form <= TSL_FORM_REPEAT ? TSL_FORM_STEP : verdicts[i].form] =
                &verdicts[i];
        }
    }
    if (first[TSL_FORM_STEP] && first[TSL_FORM_GATE]) {
        return first[TSL_FORM_GATE];
    }
    return first[TSL_FORM_FUNCTION] ? first[TSL_FORM_FUNCTION] : first[TSL_FORM_STEP];
}

void tsl_judge_sites_together(tsl_site_verdict *verdicts, size_t count) {
    const tsl_site_verdict *blamed = blame_for_pace(verdicts, count);
    bool has_other_course = blamed && blamed->severity == TSL_NOTICEABLE;
    for (size_t i = 0; i < count; i++) {
        has_other_course |= verdicts[i].ratio != 0 && (verdicts[i].symptom == TSL_RATE ||
                                                       verdicts[i].symptom == TSL_STRENGTH);
    }
    for (size_t i = 0; i < count; i++) {
        tsl_site_verdict *it = &verdicts[i];
        bool is_course = it->symptom == TSL_ESCAPE || (it->symptom == TSL_RATE && it->ratio == 0);
        if ((is_limited(it) && it != blamed) || (is_course && has_other_course)) {
            it->severity = TSL_NONE;
        }
        has_other_course |= is_course;
    }
}
