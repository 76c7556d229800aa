#include "base/list.h"

#include <stdlib.h>
#include <string.h>

bool tsl_list_append(tsl_list *list, const double *items, size_t count) {
    if (count == 0) {
        return true;
    }
    if (list->count + count > list->capacity) {
        size_t capacity = 2 * list->count + count;
        /* Not realloc: linking it would add half a kB to every download of the module. */
        double *grown = malloc(capacity * sizeof *grown);
        if (!grown) {
            return false;
        }
        if (list->count > 0) {
            memcpy(grown, list->items, list->count * sizeof *grown);
        }
        free(list->items);
        list->items = grown;
        list->capacity = capacity;
    }
    memcpy(list->items + list->count, items, count * sizeof *items);
    list->count += count;
    return true;
}

void tsl_list_free(tsl_list *list) {
    free(list->items);
    *list = (tsl_list){0};
}
