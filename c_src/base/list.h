/* A growing array of doubles. All zeros is an empty list. */
#ifndef TSL_LIST_H
#define TSL_LIST_H

#include <stdbool.h>
#include <stddef.h>

typedef struct {
    double *items;
    size_t count, capacity;
} tsl_list;

/* False, with the list unchanged, when memory runs out. */
bool tsl_list_append(tsl_list *list, const double *items, size_t count);

void tsl_list_free(tsl_list *list);

#endif
