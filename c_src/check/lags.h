/* Finds how late or early a value would have to be for the reference to have had it. */
#ifndef TSL_LAGS_H
#define TSL_LAGS_H

#include "check/trace.h"

/* One frame of the reference, in seconds. */
#define TSL_CELL (1 / TSL_FINEST_FPS)

enum { TSL_MOST_SPANS = 32 };

/* Lags in seconds, from the greatest down. */
typedef struct {
    tsl_span spans[TSL_MOST_SPANS];
    int count;
    bool is_held; /* the value is one that the reference rested on, or jumped from or to */
} tsl_lags;

typedef struct {
    const tsl_trace *finest;
    double tolerance;
    bool is_blurred; /* a lag is known only to within a cell */
} tsl_reference;

/* How the reference changes in one of its frames, and in those on either side. */
typedef struct {
    double before, rise, after, nearby;
    bool is_jump;
} tsl_bend;

size_t tsl_cell_at(const tsl_trace *finest, double seconds);

tsl_bend tsl_bend_at(const tsl_trace *finest, size_t cell);

/* The span must not start above those already in the set. */
void tsl_lags_add(tsl_lags *set, tsl_span span);

/* Those of the lags under which the reference has this value at this time. */
tsl_lags tsl_lags_narrow(const tsl_reference *reference, const tsl_lags *set, double seconds,
                         double value);

/* Negative if they overlap. */
double tsl_lags_distance(const tsl_lags *a, const tsl_lags *b);

#endif
