/* The kinds of site, and what can be said of one. */
#ifndef TSL_VERDICT_H
#define TSL_VERDICT_H

#include "check/words.h"
#include "probe/tally.h"

#include <stddef.h>

/* What a site's code looks like, and so what its amount is. */
#define TSL_FORMS(WORD)                                                                            \
    WORD(TSL_FORM_STEP, "step")         /* x += v: the change */                                   \
    WORD(TSL_FORM_SCALE, "scale")       /* v *= k: the logarithm of k */                           \
    WORD(TSL_FORM_EASE, "ease")         /* x += (to - x) * k: the logarithm of 1 - k */            \
    WORD(TSL_FORM_FOLLOW, "follow")     /* a step by some other function of (to - x) */            \
    WORD(TSL_FORM_ROUND, "round")       /* x += Math.round(v): v */                                \
    WORD(TSL_FORM_CHANCE, "chance")     /* Math.random() < p: p */                                 \
    WORD(TSL_FORM_REPEAT, "repeat")     /* list.push(item) or world.step(h): 1 or h */             \
    WORD(TSL_FORM_IMPULSE, "impulse")   /* v = k * dt: the value */                                \
    WORD(TSL_FORM_VELOCITY, "velocity") /* the same, handed to a physics engine */                 \
    WORD(TSL_FORM_GATE, "gate")         /* the reset of a timer or limiter: 1 */                   \
    WORD(TSL_FORM_FUNCTION, "function") /* a call of one of the game's functions: 1 */             \
    WORD(TSL_FORM_DT, "dt")             /* a variable that is named like dt: its value */          \
    WORD(TSL_FORM_NEUTRAL, "neutral")   /* a clamp, or a number that nothing depends on */

#define TSL_RUNS(WORD)                                                                             \
    WORD(TSL_RUN_PROBE, "probe")                                                                   \
    WORD(TSL_RUN_DESIGN, "design") WORD(TSL_RUN_FAST, "fast") WORD(TSL_RUN_SLOW, "slow")

/* What a player sees. `ratio` and `size` give how much. */
#define TSL_SYMPTOMS(WORD)                                                                         \
    WORD(TSL_NO_SYMPTOM, "none")                                                                   \
    WORD(TSL_RATE, "rate")         /* it acts `ratio` times as much in a second */                 \
    WORD(TSL_STRENGTH, "strength") /* each time, it acts `ratio` times as much */                  \
    WORD(TSL_PACE, "pace")         /* it runs `ratio` times as often */                            \
    WORD(TSL_ROUNDING, "rounding") /* `ratio` of it is left, and each frame is out by `size` */    \
    WORD(TSL_HEIGHT, "height")     /* a jump is `ratio` times as high, which is `size` units */    \
    WORD(TSL_ESCAPE, "escape")     /* it goes `size` units past where it otherwise stops */

typedef enum { TSL_FORMS(TSL_WORD_CONSTANT) } tsl_form;
typedef enum { TSL_RUNS(TSL_WORD_CONSTANT) TSL_RUN_COUNT } tsl_run;
typedef enum { TSL_SYMPTOMS(TSL_WORD_CONSTANT) } tsl_symptom;

typedef struct {
    tsl_severity severity;
    tsl_diagnosis diagnosis;
    tsl_symptom symptom;
    double fps, ratio, size;
    double typical;   /* its mean amount in a frame at the design rate */
    bool uses_dt;     /* it runs in every frame, and follows dt as it should */
    double period;    /* the seconds between its runs on the fast display, if those are regular */
    bool is_per_step; /* it changes things by as much in each run, however long ago the last was */
    tsl_form form;
} tsl_site_verdict;

#endif
