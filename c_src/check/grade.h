/* Grades one display against the display that the game was designed on. */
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

typedef struct {
    tsl_severity severity;
    tsl_agreement agreement;
    double since; /* when it first became noticeable, or infinity */
    double shortest_frame, longest_frame;
    bool ends_behind; /* it lost time, and had not made it up by the end */
} tsl_grade;

/* One quantity on every display. */
typedef struct {
    const tsl_trace *traces;
    tsl_grade *grades;
    size_t count, design;
    tsl_role role;
    double tolerance; /* a difference that counts as none, */
    double rounding;  /* and one that is only the rounding of its numbers */
    bool is_whole;
} tsl_evidence;

/* Fills in the grades. Returns false if memory ran out. */
bool tsl_grade_displays(const tsl_evidence *evidence);

#endif
