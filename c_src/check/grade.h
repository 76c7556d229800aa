/* Grades each display against the display that the game was designed on. */
#ifndef TSL_GRADE_H
#define TSL_GRADE_H

#include "check/trace.h"
#include "check/words.h"

/* A difference is slight if it is within this many frames of the quantity's own motion, */
#define TSL_SLIGHT_FRAMES 1.5
/* and this share of its swing in the surrounding second. */
#define TSL_SLIGHT_SHARE 0.02

/* A dt cap may shorten a frame that is longer than this. Caps of 0.03 to 1/30 s are common. */
#define TSL_TIGHTEST_CAP 0.03

/* A game's own fixed step is this long at most. Anything rarer is a timer. */
#define TSL_LONGEST_STEP 0.05

/* A frame longer than this is a hitch. A timer that fires once a frame, and can keep up at 20 fps,
 * works one off at 60 fps in under this share of its length. */
#define TSL_HITCH 0.1
#define TSL_CATCHING_UP 0.6

typedef struct {
    tsl_severity severity;
    tsl_agreement agreement;
    double since; /* when it first became noticeable, or infinity */
    tsl_outline outline;
} tsl_grade;

/* How far another display may be from one frame of the design display. */
typedef struct {
    double distance;
    double speed; /* motion that the frames nearby do not show, of which 1.5 frames are allowed */
} tsl_leeway;

/* One quantity on every display. */
typedef struct {
    const tsl_trace *traces;
    tsl_grade *grades;
    tsl_extent *trees;   /* room to work in: two for each entry of all the traces, */
    tsl_leeway *leeways; /* and one */
    size_t count, design;
    tsl_role role;
    double tolerance; /* a difference that counts as none, */
    double rounding;  /* and one that is only the rounding of its numbers */
    bool is_whole;    /* it is a count, a switch or a label */
    bool is_capped;   /* it cannot tell a long stall from a longer one, as under a dt cap */
} tsl_evidence;

void tsl_grade_displays(const tsl_evidence *evidence);

/* The part of that in band.c, which marks the displays that leave the band. `is_steered` is for a
 * quantity whose speed is always right, and changes at frames' edges, as when keys drive it. */
void tsl_band_compare(const tsl_evidence *evidence, bool is_steered);

#endif
