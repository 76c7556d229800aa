/*
 * Says whether one quantity of a game depends on the frame rate, how much, and why.
 *
 * The game is played on many displays, and each is compared with the one that it was designed on.
 *
 *   1. Grade. Draw a band around the design display's trace (band.c): a frame and a half wide, and
 *      2% of the local swing tall. A display that leaves it is noticeable. After long frames it
 *      widens backwards, since a dt cap rightly drops time. Inside the band (grade.c), a game that
 *      takes the values of 480 fps, at most a frame late, has no dependence. Any other is slight.
 *   2. Diagnose (diagnose.c), from which displays break and how the difference scales with dt.
 *   3. Size it (effect.c), as a player would see it.
 *
 * The band at any moment depends only on the run so far, so a longer run only sees more. A game of
 * chance is judged the same way, on its average over many seeds (luck.c).
 */
#ifndef TSL_JUDGE_H
#define TSL_JUDGE_H

#include "check/grade.h"

typedef struct {
    tsl_severity severity;
    tsl_diagnosis diagnosis;
    tsl_agreement agreement; /* the worst display's */
    double order;
    size_t worst;        /* the display that shows the difference best */
    double spread;       /* highest minus lowest at its worst moment; NaN if not numbers */
    double range;        /* highest minus lowest on the design display */
    bool has_fixed_step; /* it changes as often at 480 fps as at 240, and that is often */
    bool is_stepped;     /* it changes in under half of the frames at 480 fps */
} tsl_verdict;

/* `value` and `expected` are a change over the run, a peak, the seconds that it stays on, a count
 * of cycles, or the value at `seconds`. `ratio` compares them; for a peak, from the start. */
typedef struct {
    tsl_effect_kind kind;
    double value, expected, ratio, seconds;
} tsl_effect;

/* The caller fills in the evidence up to `role`, and `tolerance` in the quantity's own units.
 * `share` adds a share of its range to that. It sets `is_capped` if another quantity showed a cap.
 */
void tsl_judge(tsl_evidence *evidence, double share, tsl_verdict *verdict);

/* Its second step, and its third. `order` is set only for an integration error. */
tsl_diagnosis tsl_diagnose(const tsl_evidence *evidence, tsl_severity worst, double *order);
tsl_effect tsl_effect_of(const tsl_trace *trace, const tsl_trace *design);

#endif
