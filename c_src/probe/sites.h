/*
 * Grades and diagnoses the sites of a page's code from their tallies (tally.h), in the words and by
 * the limits of the judge of modules (check/judge.h). It looks for, in this order:
 *
 *   a change that ignores dt or has one too many, from the probe's votes;
 *   rounding that costs more on short frames;
 *   a timer, limiter or fixed step whose pace differs between the steady displays;
 *   a jump whose height differs as Euler's does, or a body that gets through a wall.
 *
 * The later kinds also follow from the first, so they are dropped when the first explains them.
 */
#ifndef TSL_SITES_H
#define TSL_SITES_H

#include "probe/verdict.h"

/* `tallies` and `fps` are in the order of the runs. A run that was not made has an empty tally. */
tsl_site_verdict tsl_judge_site(tsl_form form, const tsl_site_tally *tallies, const double *fps);

/* Keeps each cause, and drops its consequences. */
void tsl_judge_sites_together(tsl_site_verdict *verdicts, size_t count);

#endif
