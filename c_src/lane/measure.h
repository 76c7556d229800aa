/* Turns a lane's state into a reading: what is shown, and how far that is from the truth. */
#ifndef TSL_MEASURE_H
#define TSL_MEASURE_H

#include "lane/state.h"

/* The smoothness fields are left as NaN for a history to fill in. */
tsl_reading tsl_measure(const tsl_lane *lane);

bool tsl_measure_is_finite(const tsl_lane *lane);

/* The moment that is drawn, in seconds after the latest step. Negative when interpolating. */
double tsl_measure_shown_lead(const tsl_lane *lane);

#endif
