#include "check/lags.h"

#include "base/numeric.h"

#include <math.h>

void tsl_lags_add(tsl_lags *set, tsl_span span) {
    if (span.low > span.high) {
        return;
    }
    tsl_span *last = set->count > 0 ? &set->spans[set->count - 1] : NULL;
    if (last && (span.high >= last->low - 1e-12 || set->count == TSL_MOST_SPANS)) {
        last->low = tsl_min(last->low, span.low);
    } else {
        set->spans[set->count++] = span;
    }
}

tsl_bend tsl_bend_at(const tsl_trace *finest, size_t cell) {
    const double *values = finest->values;
    tsl_bend it = {.before = NAN, .rise = values[cell + 1] - values[cell], .after = NAN};
    if (cell > 0) {
        it.before = values[cell] - values[cell - 1];
    }
    if (cell + 2 < finest->count) {
        it.after = values[cell + 2] - values[cell + 1];
    }
    it.nearby = fmax(fabs(it.before), fabs(it.after));
    /* A value that lasts for one frame is two jumps, and no motion. */
    double quieter = fmin(fabs(it.before), fabs(it.after));
    if ((it.before == -it.rise || it.after == -it.rise) && fabs(it.rise) > 4 * quieter) {
        it.nearby = quieter;
    }
    it.is_jump = fabs(it.rise) > 4 * it.nearby;
    return it;
}

size_t tsl_cell_at(const tsl_trace *finest, double seconds) {
    return (size_t)tsl_clamp(seconds / TSL_CELL, 0, (double)finest->count - 2);
}

/* The part of the reference's frame `cell`, from 0 to 1, in which it may have had this value. */
static tsl_span locate(const tsl_reference *reference, size_t cell, double value, bool *is_held) {
    const tsl_span all = {0, 1};
    const tsl_span none = {INFINITY, -INFINITY};
    const double *values = reference->finest->values;
    tsl_bend here = tsl_bend_at(reference->finest, cell);
    double slack = reference->tolerance;

    /* An item that lasts for two frames has no course to speak of. */
    if (!isnan(here.before + here.after) && tsl_is_label(values[cell - 1]) &&
        tsl_is_label(values[cell + 2]) && !tsl_is_label(values[cell]) &&
        !tsl_is_label(values[cell + 1])) {
        here = (tsl_bend){.nearby = fabs(here.rise), .is_jump = true};
    }
    *is_held = here.is_jump;
    if (here.is_jump) {
        double miss = tsl_min(fabs(value - values[cell]), fabs(value - values[cell + 1]));
        return miss <= slack + here.nearby ? all : none;
    }
    /* A curve or a corner strays from its chord by less than the smaller bend at its ends. */
    slack += fmin(here.nearby, fmin(fabs(here.rise - here.before), fabs(here.after - here.rise)));
    /* Steps finer than the reference blur a lag, which matters once time has been lost. */
    slack += reference->is_blurred ? fabs(here.rise) : 0;
    double middle = (value - values[cell]) / here.rise;
    double half = slack / fabs(here.rise);
    return (tsl_span){tsl_max(0, middle - half), tsl_min(1, middle + half)};
}

/* A quick test that spares most calls of locate(). */
static bool is_far(const tsl_reference *reference, size_t cell, double value) {
    if (cell == 0 || cell + 2 >= reference->finest->count) {
        return false;
    }
    const double *at = &reference->finest->values[cell];
    double reach = fabs(at[0] - at[-1]) + 2 * fabs(at[1] - at[0]) + fabs(at[2] - at[1]);
    return fabs(value - at[0]) > reach + reference->tolerance;
}

static size_t frames_at_rest(const tsl_trace *finest, size_t first, size_t last) {
    size_t end = first;
    while (end <= last && finest->values[end + 1] == finest->values[first]) {
        end++;
    }
    return end - first;
}

tsl_lags tsl_lags_narrow(const tsl_reference *reference, const tsl_lags *set, double seconds,
                         double value) {
    tsl_lags left = {.count = 0};
    for (int i = 0; i < set->count; i++) {
        tsl_span span = set->spans[i];
        size_t first = tsl_cell_at(reference->finest, seconds - span.high - 1e-9);
        size_t last = tsl_cell_at(reference->finest, seconds - span.low + 1e-9);
        for (size_t cell = first; cell <= last; cell++) {
            double lag = seconds - (double)cell * TSL_CELL;
            size_t rest = frames_at_rest(reference->finest, cell, last);
            bool is_held = rest > 0;
            tsl_span part = {0, (double)rest};
            if (!is_held) {
                if (is_far(reference, cell, value)) {
                    continue;
                }
                part = locate(reference, cell, value, &is_held);
            } else {
                cell += rest - 1;
                if (fabs(value - reference->finest->values[cell]) > reference->tolerance) {
                    continue;
                }
            }
            tsl_span found = {tsl_max(span.low, lag - part.high * TSL_CELL - 1e-10),
                              tsl_min(span.high, lag - part.low * TSL_CELL + 1e-10)};
            left.is_held |= is_held && found.low <= found.high;
            tsl_lags_add(&left, found);
        }
    }
    return left;
}

double tsl_lags_distance(const tsl_lags *a, const tsl_lags *b) {
    double least = INFINITY;
    for (int i = 0; i < a->count; i++) {
        for (int j = 0; j < b->count; j++) {
            tsl_span x = a->spans[i];
            tsl_span y = b->spans[j];
            least = tsl_min(least, tsl_max(x.low - y.high, y.low - x.high));
        }
    }
    return least;
}
