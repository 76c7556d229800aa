/*
 * A game that rolls dice as it plays may get other rolls on every display, so single runs cannot be
 * compared. It is played with many seeds instead, and the judge compares two averages:
 *
 *   the value itself, which shows that something happens more often;
 *   how far it has travelled, which shows a wander that averages out to nothing.
 *
 * Each display is set against the design display under the same seed, so shared rolls cancel out.
 */
#ifndef TSL_LUCK_H
#define TSL_LUCK_H

#include "check/trace.h"

enum { TSL_SEEDS = 32 };

/* Past this share of luck the mean says too little, and the travel is judged too. */
#define TSL_MOSTLY_LUCK 0.25

typedef struct {
    double mean, squares; /* `squares` are of the distances from the mean */
} tsl_moments;

/* Sums over the seeds so far, for one frame of one display. Starts as zeros. */
typedef struct {
    double seeds;
    tsl_moments value, gap; /* the gap is from the design display */
} tsl_tally;

/* Adds one seed's trace to a tally for each of its entries. */
void tsl_luck_add(const tsl_trace *trace, const tsl_trace *design, tsl_tally *tallies);

/* Writes how far it has travelled by each entry: for a switch or a label, how often it has changed.
 * `travels` may be the trace's own values. */
void tsl_luck_travel(const tsl_trace *trace, double *travels);

/* Writes the means and their luck. An entry that most seeds had no number for becomes a label.
 * Returns the greatest luck as a share of the mean's own movement: 0 if the displays differ in the
 * same way under every seed, and NaN if it never had a number or never moved. */
double tsl_luck_average(const tsl_tally *tallies, size_t count, double *means, double *luck);

#endif
