#include "probe/tally.h"

#include "base/numeric.h"

#include <math.h>

/* At 60 fps the probe's frames are 4 ms and 29.3 ms: whole ms for Date.now, and under a dt cap. */
static const double SHORT_SHARE = 0.24;

/* A frame this many times as long or as short as the last is a switch. */
static const double SWITCH_RATIO = 3;

/* A game may use each dt one frame late, so the first vote waits a frame. Phaser averages dt over
 * ten frames, so the second waits twelve. */
static const double AT_ONCE = 1, SETTLED = 12;

/* A jump rises for at least this many frames, and loses the same speed in each, to this share. */
static const double FEWEST_ARC_FRAMES = 4, STEADY_SLOWING = 0.15;

double tsl_probe_frame_ms(double design_fps, int frame) {
    bool is_short = frame / TSL_PROBE_BLOCK % 2;
    return (is_short ? SHORT_SHARE : 2 - SHORT_SHARE) * 1000 / design_fps;
}

void tsl_probe_begin_frame(tsl_probe_frame *frame, double seconds, bool has_input) {
    double length = seconds - frame->seconds;
    double ratio = frame->length > 0 && length > 0 ? length / frame->length : 1;
    frame->since_switch++;
    if (ratio > SWITCH_RATIO || ratio < 1 / SWITCH_RATIO) {
        frame->since_switch = 0;
        frame->switch_size = log(ratio);
    }
    frame->number++;
    frame->seconds = seconds;
    frame->length = length;
    frame->has_input = has_input;
}

/* A fixed step also runs in every long frame, so a vote needs two short frames in a row too. */
static void vote(tsl_site_tally *tally, const tsl_probe_frame *frame, double amount) {
    if (frame->since_switch == 0) {
        tally->amount_before_switch = tally->last_amount;
    }
    bool is_due = frame->since_switch == AT_ONCE || frame->since_switch == SETTLED;
    if (is_due && frame->switch_size != 0 && tally->streak >= frame->since_switch + 3) {
        double power = log(amount / tally->amount_before_switch) / frame->switch_size;
        double *votes = frame->since_switch == AT_ONCE ? tally->at_once : tally->settled;
        votes[power < 0.5 ? TSL_POWER_0 : power < 1.5 ? TSL_POWER_1 : TSL_POWER_2]++;
    }
}

static void follow_arc(tsl_site_tally *tally, const tsl_probe_frame *frame,
                       const tsl_sample *sample) {
    double rise = sample->to - sample->from;
    bool continues = fabs(sample->from - tally->last_to) <= 1e-6 * (1 + fabs(sample->from));
    double slowing = fabs(tally->last_rise) - fabs(rise);
    /* The first frame may hold only part of the take-off, so the pattern is set by the next two. */
    bool is_steady = tally->arc_frames < 3 || fabs(slowing / tally->slowing - 1) < STEADY_SLOWING;
    bool goes_on = continues && rise * tally->last_rise > 0;
    bool follows_take_off = tally->arc_frames == 1 && tally->arc_is_from_rest > 0;
    if (goes_on && (slowing > 0 || follows_take_off) && is_steady) {
        tally->arc.height += fabs(rise);
        tally->slowing = tally->arc_frames < 3 ? slowing : tally->slowing;
        tally->arc_frames++;
    } else {
        bool has_stopped =
            continues && fabs(tally->last_rise) < (1 + STEADY_SLOWING) * tally->slowing;
        if (has_stopped && tally->arc_frames >= FEWEST_ARC_FRAMES &&
            tally->arc_count < TSL_KEPT_ARCS) {
            tally->arcs[(int)tally->arc_count++] = tally->arc;
        }
        tally->arc = (tsl_arc){frame->seconds, fabs(rise), frame->has_input};
        tally->arc_is_from_rest = !goes_on;
        tally->arc_frames = 1;
    }
    tally->last_to = sample->to;
    tally->last_rise = rise;
}

void tsl_tally_add(tsl_site_tally *tally, const tsl_probe_frame *frame, const tsl_sample *sample) {
    if (tally->frames_run++ > 0) {
        int place = (int)fmod(tally->gap_count++, TSL_KEPT_GAPS);
        tally->gaps[place] = frame->seconds - tally->last_seconds;
        tally->gap_writes[place] = sample->writes;
    }
    tally->last_seconds = frame->seconds;
    follow_arc(tally, frame, sample);
    if (!(sample->amount > 0 && isfinite(sample->amount) && sample->objects > 0)) {
        return;
    }
    bool is_first = tally->frames_moved++ == 0;
    /* Of fifty timers, one fires in every frame. That is no streak, as each time it is another. */
    bool goes_on = tally->last_frame == frame->number - 1 && sample->newcomers < sample->objects;
    tally->streak = !is_first && goes_on ? tally->streak + 1 : 1;
    tally->frames_in_a_row += tally->streak > 1;
    tally->frames_on_input += frame->has_input;
    tally->amount += sample->amount;
    tally->amount_each += sample->amount / sample->objects;
    tally->objects += sample->objects;
    tally->writes += sample->writes;
    tally->bias += sample->bias;
    tally->error += sample->error;
    tally->low = is_first ? sample->low : tsl_min(tally->low, sample->low);
    tally->high = is_first ? sample->high : tsl_max(tally->high, sample->high);

    vote(tally, frame, sample->amount / sample->objects);
    tally->last_frame = frame->number;

    tally->last_amount = sample->amount / sample->objects;
}
