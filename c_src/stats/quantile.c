#include "stats/quantile.h"

#include "base/numeric.h"

static void swap(double *a, double *b) {
    double kept = *a;
    *a = *b;
    *b = kept;
}

/* Hoare's selection: puts the value of this rank in its place, with none greater before it. */
static void select_rank(double *values, ptrdiff_t count, ptrdiff_t rank) {
    ptrdiff_t low = 0;
    ptrdiff_t high = count - 1;
    for (uint32_t round = 0; low < high; round++) {
        double pivot = values[low + (ptrdiff_t)(tsl_random(0, round) * (double)(high - low))];
        ptrdiff_t left = low;
        ptrdiff_t right = high;
        while (left <= right) {
            while (values[left] < pivot) {
                left++;
            }
            while (values[right] > pivot) {
                right--;
            }
            if (left <= right) {
                swap(&values[left++], &values[right--]);
            }
        }
        low = right < rank ? left : low;
        high = left > rank ? right : high;
    }
}

double tsl_quantile(double *values, size_t count, double share) {
    double place = share * (double)(count - 1);
    size_t rank = (size_t)place;
    select_rank(values, (ptrdiff_t)count, (ptrdiff_t)rank);
    double next = values[count - 1];
    for (size_t i = rank + 1; i < count; i++) {
        next = tsl_min(next, values[i]);
    }
    return values[rank] + (place - (double)rank) * (next - values[rank]);
}
