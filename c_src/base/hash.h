/* A 64-bit fingerprint of a run of doubles, for telling whether two machines got the same bits. */
#ifndef TSL_HASH_H
#define TSL_HASH_H

#include "base/numeric.h"

#include <math.h>
#include <string.h>

typedef struct {
    uint32_t low, high;
} tsl_hash;

#define TSL_HASH_START ((tsl_hash){0x811c9dc5U, 0x9e3779b9U})

TSL_INLINE uint32_t tsl_hash_word(uint32_t hash, uint32_t word) {
    return ((hash << 13 | hash >> 19) ^ word) * 0x9e3779b1U;
}

TSL_INLINE tsl_hash tsl_hash_add(tsl_hash hash, double value) {
    uint64_t bits = 0x7ff8000000000000U; /* engines disagree on a NaN's bits */
    if (!isnan(value)) {
        memcpy(&bits, &value, sizeof bits);
    }
    return (tsl_hash){tsl_hash_word(hash.low, (uint32_t)bits),
                      tsl_hash_word(hash.high, (uint32_t)(bits >> 32))};
}

/* Mixes the halves, so that a change in one last bit changes every digit. */
TSL_INLINE uint64_t tsl_hash_finish(tsl_hash hash) {
    uint32_t high = tsl_scramble(hash.high ^ tsl_scramble(hash.low));
    return (uint64_t)high << 32 | tsl_scramble(hash.low ^ high);
}

#endif
