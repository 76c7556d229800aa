#include "plot.h"

#include "measure.h"

#include <string.h>

enum { SHADES = 256 };

typedef struct {
    uint32_t *counts;
    int width;
    tsl_pair origin, scale, size;
} grid;

TSL_INLINE void count_body(const grid *onto, tsl_pair position) {
    tsl_pair pixel = (position - onto->origin) * onto->scale;
    if (pixel[0] >= 0 && pixel[1] >= 0 && pixel[0] < onto->size[0] && pixel[1] < onto->size[1]) {
        onto->counts[(int)pixel[1] * onto->width + (int)pixel[0]]++;
    }
}

/* The crowd keeps no earlier state, so its velocity carries it to the moment that is shown. */
static void count_crowd(const tsl_lane *lane, grid onto) {
    const tsl_motion *motions = lane->world.crowd.motions;
    int count = (int)lane->world.crowd.count;
    double lead = tsl_measure_shown_lead(lane), spacing = 1 / lane->settings.bodies;
    bool is_flat = lane->world.scene->dimensions == 2;
    for (int i = 0; i < count; i++) {
        tsl_pair position = motions[i].position + motions[i].velocity * lead;
        if (is_flat) {
            count_body(&onto, position);
        } else {
            count_body(&onto, (tsl_pair){(2 * i + 2) * spacing, position[0]});
            count_body(&onto, (tsl_pair){(2 * i + 3) * spacing, position[1]});
        }
    }
}

void tsl_plot_crowd(const tsl_lane *lane, tsl_window window, uint32_t colour, uint32_t *pixels,
                    int width, int height) {
    size_t area = (size_t)width * (size_t)height;
    tsl_pair size = {width, height};
    tsl_pair span = {window.right - window.left, window.bottom - window.top};
    memset(pixels, 0, area * sizeof *pixels);
    count_crowd(lane, (grid){pixels, width, {window.left, window.top}, size / span, size});

    /* Half opaque at twice the mean density, and never so faint that a lone body is lost. */
    double half_opaque = tsl_max(2 * lane->settings.bodies / (double)area, 0.25);
    uint32_t shades[SHADES];
    for (int count = 0; count < SHADES; count++) {
        shades[count] = (uint32_t)(255 * count / (count + half_opaque)) << 24 | (colour & 0xffffff);
    }
    for (size_t i = 0; i < area; i++) {
        pixels[i] = shades[pixels[i] < SHADES ? pixels[i] : SHADES - 1];
    }
}
