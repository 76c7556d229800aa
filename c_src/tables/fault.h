#ifndef TSL_FAULT_H
#define TSL_FAULT_H

typedef enum {
#define FAULT(constant, message) constant,
#include "tables/faults.def"
#undef FAULT
} tsl_fault_code;

/* A refusal, with what its message needs. Doubles throughout, so the host reads it as an array. */
typedef struct {
    double code, param, value, limit;
} tsl_fault;

static inline tsl_fault tsl_fault_of(tsl_fault_code code, double value, double limit) {
    return (tsl_fault){.code = code, .value = value, .limit = limit};
}

#define TSL_FINE ((tsl_fault){.code = TSL_NO_FAULT})

#endif
