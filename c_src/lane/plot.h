/* Draws a lane's crowd as pixels. No canvas can take a million calls a frame. */
#ifndef TSL_PLOT_H
#define TSL_PLOT_H

#include "lane/state.h"

/* The part of the scene to show. 1-D bodies stand side by side, from x = 0 to 1. */
typedef struct {
    double left, right, bottom, top;
} tsl_window;

/* Fills `pixels` with RGBA in one colour (0xBBGGRR), more opaque where more bodies are. */
void tsl_plot_crowd(const tsl_lane *lane, tsl_window window, uint32_t colour, uint32_t *pixels,
                    int width, int height);

#endif
