#ifndef TSL_QUANTILE_H
#define TSL_QUANTILE_H

#include <stddef.h>

/* The value that `share` of the others lie below, interpolated between ranks. Reorders them. */
double tsl_quantile(double *values, size_t count, double share);

#endif
