#include "check/luck.h"

#include <math.h>

/* Travel is measured in straight legs this long, so that more frames alone do not add to it. */
static const double LEG_SECONDS = 0.2;

/* Welford's update, which stays exact where every seed gives the same value. */
static void tally(tsl_tally *it, double value) {
    if (tsl_is_number(value)) {
        double before = value - it->mean;
        it->mean += before / ++it->seeds;
        it->squares += before * (value - it->mean);
    }
}

void tsl_luck_add(const tsl_trace *trace, tsl_tally *values, tsl_tally *travels) {
    bool is_switch = true;
    for (size_t i = 0; i < trace->count; i++) {
        double value = trace->values[i];
        is_switch &= value == 0 || value == 1 || !tsl_is_number(value);
    }
    double travel = 0;
    size_t start = 0;
    for (size_t i = 0; i < trace->count; i++) {
        double value = trace->values[i];
        double leg = is_switch ? value != trace->values[start] : fabs(value - trace->values[start]);
        leg = tsl_is_number(leg) ? leg : 0;
        tally(&values[i], value);
        tally(&travels[i], travel + leg);
        if (is_switch || trace->seconds[i] - trace->seconds[start] > LEG_SECONDS - TSL_INSTANT) {
            travel += leg;
            start = i;
        }
    }
}

double tsl_luck_average(const tsl_tally *tallies, size_t count, double *means, double *luck) {
    double most_luck = 0;
    double furthest = 0;
    for (size_t i = 0; i < count; i++) {
        const tsl_tally *it = &tallies[i];
        /* Where few seeds have a number, as for a list's last item, their mean says little. */
        bool is_usual = 2 * it->seeds > TSL_SEEDS;
        means[i] = is_usual ? it->mean : TSL_LABEL;
        luck[i] = is_usual ? sqrt(it->squares / (it->seeds - 1)) : 0;
        most_luck = fmax(most_luck, luck[i]);
        furthest = fmax(furthest, is_usual ? fabs(it->mean - tallies->mean) : 0);
    }
    return most_luck > 0 ? most_luck / furthest : 0;
}
