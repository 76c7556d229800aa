/* Says whether one quantity of a game depends on the frame rate, and if so, why. */
#ifndef TSL_JUDGE_H
#define TSL_JUDGE_H

#include "check/trace.h"

/* The traces come in this order. Any number of other displays follow. */
enum {
    TSL_AT_60_AGAIN,     /* the same frames a second time */
    TSL_AT_60_STUTTERED, /* the same, each followed by a frame of no length */
    TSL_FINEST,
    TSL_AT_240,
    TSL_AT_144,
    TSL_AT_120,
    TSL_AT_60,
    TSL_AT_30,
    TSL_OTHER_DISPLAYS,
};

/* From best to worst. */
typedef enum { TSL_TIGHT, TSL_WITHIN_A_FRAME, TSL_LOSES_TIME, TSL_DIFFERS } tsl_agreement;

typedef enum {
    TSL_INDEPENDENT,
    TSL_IGNORES_DT,
    TSL_FIRST_ORDER,
    TSL_HIGHER_ORDER,
    TSL_UNSTABLE,
    TSL_LONG_FRAMES,
    TSL_EMPTY_FRAMES,
    TSL_NOT_DETERMINISTIC,
    TSL_NOT_FINITE,
} tsl_diagnosis;

/* One display against the finest. */
typedef struct {
    tsl_agreement agreement;
    tsl_gap gap;
    double longest_frame;
    bool has_empty_frames, stays_behind;
} tsl_finding;

typedef struct {
    tsl_diagnosis diagnosis;
    tsl_agreement agreement; /* the worst display's */
    size_t worst;            /* that display, */
    tsl_gap gap;             /* how it differs, */
    double spread;           /* and highest minus lowest at that time; NaN if not numbers */
    tsl_scale scale;
    double order;          /* the power of dt that the differences follow; NaN if none */
    bool escapes_on_hitch; /* a second fault, besides the one diagnosed */
    bool is_count, is_clock, ends_behind;
} tsl_verdict;

/* `tolerance` is a share of the quantity's range. `is_listed` says that it belongs to a list whose
 * items come and go. Fills in a finding for each trace. */
tsl_verdict tsl_judge(const tsl_trace *traces, tsl_finding *findings, size_t count,
                      double tolerance, bool is_listed);

/* Revises the verdicts on one game in the light of each other. */
void tsl_judge_together(tsl_verdict *verdicts, size_t count);

#endif
