/* For a module with a heap: lets JavaScript allocate, and keeps the module free of imports. */
#ifndef TSL_HEAP_H
#define TSL_HEAP_H

#include "wasm/export.h"

#include <stdlib.h>

TSL_EXPORT void *tsl_allocate(size_t bytes);
TSL_EXPORT void tsl_release(void *memory);

/* NOLINTBEGIN(misc-definitions-in-headers): each module includes this once. */
void *tsl_allocate(size_t bytes) {
    return malloc(bytes);
}

void tsl_release(void *memory) {
    free(memory);
}

/* Without this definition the module would import the function from JavaScript. It has nothing to
 * do: JavaScript sees that memory has grown when its old view of it becomes empty. */
__attribute__((used)) void emscripten_notify_memory_growth(size_t memory) {
    (void)memory;
}
/* NOLINTEND(misc-definitions-in-headers) */

#endif
