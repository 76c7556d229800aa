/* Timers, limiters and fixed steps: code that runs now and then, at a pace that the display may
 * set. */
#ifndef TSL_PACE_H
#define TSL_PACE_H

#include "probe/evidence.h"

double tsl_pace_period(const site *it, tsl_run run);
tsl_site_verdict tsl_pace_judge(const site *it, double fast_period);
bool tsl_pace_is_per_step(const site *it);
void tsl_pace_blame(tsl_site_verdict *verdicts, size_t count);

#endif
