/*
 * A game that rolls dice in every frame gets other rolls on every display, so single runs cannot be
 * compared. It is played with many seeds instead, and the judge compares two averages:
 *
 *   the value itself, which shows that something happens more often;
 *   how far it has travelled, which shows a wander that averages out to nothing.
 *   For a switch or a label, that is how often it has changed.
 */
#ifndef TSL_LUCK_H
#define TSL_LUCK_H

#include "check/trace.h"

/* The mean of this many runs is within a fifth of what a single run strays. */
enum { TSL_SEEDS = 32 };

/* Past this share of luck the mean says too little, and the travel is judged too. */
#define TSL_MOSTLY_LUCK 0.25

/* Sums over the seeds so far, for one frame of one display. Starts as zeros. */
typedef struct {
    double seeds, mean, squares; /* `squares` are of the distances from the mean */
} tsl_tally;

/* Adds one seed's trace to a tally for each of its entries, of its values and of its travel. */
void tsl_luck_add(const tsl_trace *trace, tsl_tally *values, tsl_tally *travels);

/* Writes the means and their luck. An entry that most seeds had no number for becomes a label.
 * Returns the greatest luck as a share of the mean's own movement: 0 if the seeds all agree. */
double tsl_luck_average(const tsl_tally *tallies, size_t count, double *means, double *luck);

#endif
