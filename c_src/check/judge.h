/*
 * Says whether one quantity of a game depends on the frame rate, how much, and why.
 *
 * The game is played on many displays, and each is compared with the one that it was designed on.
 *
 *   1. Grade (grade.c). Draw a band around the design display's trace: a frame and a half wide, and
 *      2% of the local swing tall. A display that leaves the band is noticeable. After long frames
 *      the band widens backwards, since a dt cap rightly drops time. Inside the band, a game that
 *      takes exactly the values that it takes at 480 fps has no dependence, and any other is
 * slight.
 *   2. Diagnose (diagnose.c), from which displays break and how the difference scales with dt.
 *   3. Size it (effect.c), as a player would see it.
 *
 * The band at any moment depends only on the run so far, so a longer run only sees more. A game of
 * chance is judged the same way, on its average over many seeds (luck.c).
 */
#ifndef TSL_JUDGE_H
#define TSL_JUDGE_H

#include "check/diagnose.h"

typedef struct {
    tsl_severity severity;
    tsl_diagnosis diagnosis;
    tsl_agreement agreement; /* the worst display's */
    double order;
    size_t worst;                    /* the display that shows the difference best, */
    double seconds, value, expected; /* its worst moment, */
    double spread;                   /* and highest minus lowest then; NaN if not numbers */
    double range;                    /* highest minus lowest on the design display */
    bool has_fixed_step;         /* it changes as often at 480 fps as at 240, and that is often */
    bool is_stepped;             /* it changes in under half of the frames at 480 fps */
    bool keeps_time, loses_time; /* what smooth motion, other than a clock, does in a hitch */
    bool misses_events;          /* a count that a hitch leaves behind for good */
} tsl_verdict;

/* The caller fills in the evidence up to `role`, and `tolerance` in the quantity's own units.
 * `share` adds a tolerance as a share of its range. Returns false if memory ran out. */
bool tsl_judge(tsl_evidence *evidence, double share, tsl_verdict *verdict);

/* A count that falls behind in a hitch looks like a dt cap, unless the game's motion keeps time. */
void tsl_judge_together(tsl_verdict *verdicts, size_t count);

#endif
