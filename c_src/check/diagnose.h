/* Names the cause of a difference from how it changes with the frame rate. */
#ifndef TSL_DIAGNOSE_H
#define TSL_DIAGNOSE_H

#include "check/judge.h"

/* A display with a frame longer than this has hitches. 30 fps has none. */
#define TSL_ORDINARY_FRAME 0.034

typedef struct {
    const tsl_trace *traces;
    tsl_finding *findings;
    size_t count;
    tsl_scale scale;
    bool is_listed;
} tsl_evidence;

/* For a quantity that differs on some display. Sets the diagnosis, order and escapes_on_hitch. */
void tsl_diagnose(const tsl_evidence *evidence, tsl_verdict *verdict);

bool tsl_is_repeatable(const tsl_evidence *evidence);

#endif
