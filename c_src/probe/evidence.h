/* One site's four tallies, and the limits and ratios that every rule about them uses. */
#ifndef TSL_EVIDENCE_H
#define TSL_EVIDENCE_H

#include "check/grade.h"
#include "probe/verdict.h"

#include <math.h>

/* Votes, gaps or frames decide a question when this share of them agree. */
static const double MAJORITY = 0.65;

/* Two runs of one game do not repeat each other, so their means agree only to this share. */
static const double ABOUT_EQUAL = 0.15;

/* A mean is taken over at least this many frames. */
static const double FEWEST_FRAMES = 3;

/* A speed or pace that is out by this much would be noticed. A 0.2 s timer at 144 fps is 8% fast.
 */
static const double NOTICEABLE_SHARE = 0.08;

typedef struct {
    tsl_form form;
    const tsl_site_tally *runs;
    const double *fps;
} site;

static inline bool is_near(double ratio, double expected) {
    return fabs(ratio / expected - 1) < ABOUT_EQUAL;
}

static inline tsl_site_verdict verdict(tsl_diagnosis diagnosis, tsl_symptom symptom, double fps,
                                       double ratio) {
    return (tsl_site_verdict){TSL_NOTICEABLE, diagnosis, symptom, .fps = fps, .ratio = ratio};
}

static inline tsl_severity severity_of(double share, double noticeable) {
    return share > noticeable ? TSL_NOTICEABLE : share > TSL_SLIGHT_SHARE ? TSL_SLIGHT : TSL_NONE;
}

static inline double speed_up(const site *it, tsl_run run) {
    return it->fps[run] / it->fps[TSL_RUN_DESIGN];
}

static inline double mean_amount(const tsl_site_tally *tally) {
    return tally->amount_each / tally->frames_moved;
}

/* What it does to each object in a frame, against the design rate. NaN if it hardly ran. */
static inline double amount_ratio(const site *it, tsl_run run, double fewest) {
    const tsl_site_tally *design = &it->runs[TSL_RUN_DESIGN];
    bool is_known = it->runs[run].frames_moved >= fewest && design->frames_moved >= fewest;
    return is_known ? mean_amount(&it->runs[run]) / mean_amount(design) : NAN;
}

#endif
