/* Names the cause of a difference, from which displays break and how it scales with dt. */
#ifndef TSL_DIAGNOSE_H
#define TSL_DIAGNOSE_H

#include "check/grade.h"

typedef struct {
    tsl_diagnosis diagnosis;
    double order; /* the power of dt that an integration error follows, or NaN */
} tsl_cause;

/* Whether the same frames gave the same values twice, and every display had the same start. */
bool tsl_is_repeatable(const tsl_evidence *evidence);

/* For graded evidence in which some display differs. */
tsl_cause tsl_diagnose(const tsl_evidence *evidence);

#endif
