#include "check/luck.h"

#include "base/numeric.h"

#include <math.h>

/* Travel is measured in straight legs this long, so that more frames alone do not add to it. */
static const double LEG_SECONDS = 0.2;

/* Two means may be this many standard errors apart, as thousands of pairs are compared. */
static const double STANDARD_ERRORS = 6;

/* Nobody could tell a difference of this share of what one run strays from luck. */
static const double UNNOTICED_STRAY = 0.5;

/* An error under this share of the mean's movement is only rounding. */
static const double NO_LUCK = 1e-6;

/* Welford's update, which stays exact where every seed gives the same value. */
static void add(tsl_moments *it, double value, double count) {
    double before = value - it->mean;
    it->mean += before / count;
    it->squares += before * (value - it->mean);
}

void tsl_luck_add(const tsl_trace *trace, const tsl_trace *design, tsl_tally *tallies) {
    for (size_t i = 0, j = 0; i < trace->count; i++) {
        tsl_tally *it = &tallies[i];
        double value = trace->values[i];
        if (tsl_is_number(value)) {
            j = tsl_trace_seek(design, j, trace->seconds[i]);
            it->seeds++;
            add(&it->value, value, it->seeds);
            double usual = tsl_is_number(design->values[j]) ? design->values[j] : it->value.mean;
            add(&it->gap, value - usual, it->seeds);
        }
    }
}

void tsl_luck_travel(const tsl_trace *trace, double *travels) {
    bool is_switch = true;
    for (size_t i = 0; i < trace->count && is_switch; i++) {
        is_switch =
            trace->values[i] == 0 || trace->values[i] == 1 || !tsl_is_number(trace->values[i]);
    }
    double travel = 0;
    double from = trace->values[0];
    for (size_t i = 0, start = 0; i < trace->count; i++) {
        double value = trace->values[i];
        double leg = is_switch ? value != from : fabs(value - from);
        travels[i] = travel + (tsl_is_number(leg) ? leg : 0);
        if (is_switch || trace->seconds[i] - trace->seconds[start] > LEG_SECONDS - TSL_INSTANT) {
            travel = travels[i];
            from = value;
            start = i;
        }
    }
}

double tsl_luck_average(const tsl_tally *tallies, size_t count, double *means, double *luck) {
    double most_luck = 0;
    double most_error = 0;
    double furthest = 0;
    for (size_t i = 0; i < count; i++) {
        const tsl_tally *it = &tallies[i];
        /* Where few seeds have a number, as for a list's last item, their mean says little. */
        bool is_usual = 2 * it->seeds > TSL_SEEDS;
        double stray = sqrt(it->value.squares / (it->seeds - 1));
        double error = sqrt(it->gap.squares / (it->seeds - 1) / it->seeds);
        means[i] = is_usual ? it->value.mean : TSL_LABEL;
        luck[i] = is_usual ? tsl_max(UNNOTICED_STRAY * stray, STANDARD_ERRORS * error) : 0;
        most_luck = tsl_max(most_luck, luck[i]);
        most_error = tsl_max(most_error, is_usual ? error : 0);
        furthest = tsl_max(furthest, is_usual ? fabs(means[i] - tallies->value.mean) : 0);
    }
    return most_error / furthest < NO_LUCK ? 0 : most_luck / furthest;
}
