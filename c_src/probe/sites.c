#include "probe/sites.h"

#include "base/numeric.h"
#include "probe/pace.h"

#include <math.h>

/* A power of dt is believed on this many votes. */
static const double FEWEST_VOTES = 2;

/* Jumps on two displays are the same jump if they start this close together, in seconds. */
static const double SAME_JUMP = 0.07;

/* A jump that rises for just four frames is a quarter lower at half the rate. */
static const double LARGEST_EULER_ERROR = 0.35;

/* A body is through a wall if it goes this share of its usual range beyond that range. */
static const double THROUGH_A_WALL = 0.25;

static double total(const double *votes) {
    return votes[TSL_POWER_0] + votes[TSL_POWER_1] + votes[TSL_POWER_2];
}

static bool is_elected(const double *votes, int power) {
    return votes[power] >= FEWEST_VOTES && votes[power] >= MAJORITY * total(votes);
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

/* The share of its steps that rounding leaves on the fast display, against the design rate. */
static double kept_by_rounding(const site *it) {
    const tsl_site_tally *design = &it->runs[TSL_RUN_DESIGN];
    const tsl_site_tally *fast = &it->runs[TSL_RUN_FAST];
    return (1 + fast->bias / fast->amount) / (1 + design->bias / design->amount);
}

static tsl_site_verdict judge_rounding(const site *it) {
    const tsl_site_tally *design = &it->runs[TSL_RUN_DESIGN];
    const tsl_site_tally *fast = &it->runs[TSL_RUN_FAST];
    double kept = kept_by_rounding(it);
    double error = fast->error / fast->amount;
    bool grows = error > (1 + ABOUT_EQUAL) * design->error / design->amount;
    tsl_site_verdict found = verdict(TSL_SHORT_FRAMES, TSL_ROUNDING, it->fps[TSL_RUN_FAST], kept);
    found.size = error;
    found.severity = severity_of(tsl_max(grows ? error : 0, fabs(kept - 1)), NOTICEABLE_SHARE);
    return found;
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
        if (share < LARGEST_EULER_ERROR && is_near(on_fast / on_slow, foretold) &&
            severity > worst.severity) {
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

static tsl_site_verdict judge_change(const site *it, int power) {
    double fast_fps = it->fps[TSL_RUN_FAST];
    double faster = speed_up(it, TSL_RUN_FAST);
    /* In `shots += floor(timer / period)`, what is rounded ignores dt, but what is left does not.
     */
    if (power == TSL_POWER_0 && kept_by_rounding(it) < 1 / sqrt(faster)) {
        return (tsl_site_verdict){0};
    }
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
    return (tsl_site_verdict){0};
}

tsl_site_verdict tsl_judge_site(tsl_form form, const tsl_site_tally *tallies, const double *fps) {
    site it = {form, tallies, fps};
    int power = power_of(&it);
    double period = tsl_pace_period(&it, TSL_RUN_FAST);
    tsl_site_verdict found = {0};
    if (form <= TSL_FORM_REPEAT) {
        found = judge_change(&it, power);
    } else if (form <= TSL_FORM_VELOCITY && is_scaled_by_dt(&it)) {
        found =
            verdict(TSL_EXTRA_DT, TSL_STRENGTH, fps[TSL_RUN_FAST], 1 / speed_up(&it, TSL_RUN_FAST));
    } else if (form == TSL_FORM_GATE || form == TSL_FORM_FUNCTION) {
        found = tsl_pace_judge(&it, period);
    }
    found.typical = mean_amount(&tallies[TSL_RUN_DESIGN]);
    found.uses_dt = form <= TSL_FORM_REPEAT && power == TSL_POWER_1 &&
                    moves_in_every_frame(&tallies[TSL_RUN_PROBE]);
    found.period = period;
    found.is_per_step = form <= TSL_FORM_REPEAT && tsl_pace_is_per_step(&it);
    found.form = form;
    return found;
}

static bool follows_the_course(const tsl_site_verdict *it) {
    return it->symptom == TSL_ESCAPE || (it->symptom == TSL_RATE && it->ratio == 0);
}

void tsl_judge_sites_together(tsl_site_verdict *verdicts, size_t count) {
    tsl_pace_blame(verdicts, count);
    /* Once one fault has set the game on another course, where a body ends up shows nothing more.
     */
    bool is_off_course = false;
    for (tsl_site_verdict *it = verdicts; it < verdicts + count; it++) {
        is_off_course |= it->severity == TSL_NOTICEABLE && !follows_the_course(it);
    }
    for (tsl_site_verdict *it = verdicts; it < verdicts + count; it++) {
        it->severity = follows_the_course(it) && is_off_course ? TSL_NONE : it->severity;
        is_off_course |= follows_the_course(it);
    }
}
