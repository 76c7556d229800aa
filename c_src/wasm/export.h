#ifndef TSL_EXPORT_H
#define TSL_EXPORT_H

/* Marks a function that JavaScript calls. Native builds see a plain function. */
#ifdef __EMSCRIPTEN__
#include <emscripten/em_macros.h>
#define TSL_EXPORT EMSCRIPTEN_KEEPALIVE
#else
#define TSL_EXPORT
#endif

#endif
