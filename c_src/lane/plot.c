#include "lane/plot.h"

#include "base/simd.h"
#include "lane/measure.h"

#include <math.h>
#include <string.h>

enum { SHADES = 256 };

typedef struct {
    uint32_t *counts;
    tsl_pair origin, scale, size;
} grid;

TSL_INLINE void count_body(const grid *onto, tsl_pair position) {
    tsl_pair pixel = (position - onto->origin) * onto->scale;
    if (tsl_mask_bits((tsl_mask)(pixel >= 0) & (tsl_mask)(pixel < onto->size)) == 3) {
        onto->counts[(int)(floor(pixel[1]) * onto->size[0] + floor(pixel[0]))]++;
    }
}

/* Counts the bodies in each pixel, except body 0, which the page draws itself. The crowd keeps no
 * earlier position to interpolate from, so each body is moved along its velocity to the moment
 * shown. */
static void count_crowd(const tsl_lane *lane, grid onto) {
    const tsl_motion *crowd = lane->world.crowd.motions, *first = &lane->world.stage.lead;
    int bodies = (int)lane->settings.bodies;
    double lead = tsl_measure_shown_lead(lane), spacing = 1.0 / bodies;
    if (lane->world.scene->dimensions == 2) {
        for (int body = 1; body < bodies; body++) {
            count_body(&onto, crowd[body - 1].position + crowd[body - 1].velocity * lead);
        }
        return;
    }
    for (int body = 1; body < bodies; body++) {
        const tsl_motion *motion = body == 1 ? first : &crowd[body / 2 - 1];
        double height =
            *tsl_half(&motion->position, body & 1) + *tsl_half(&motion->velocity, body & 1) * lead;
        count_body(&onto, (tsl_pair){body * spacing, height});
    }
}

void tsl_plot_crowd(const tsl_lane *lane, tsl_window window, uint32_t colour, uint32_t *pixels,
                    int width, int height) {
    size_t area = (size_t)width * (size_t)height;
    tsl_pair size = {width, height};
    tsl_pair span = {window.right - window.left, window.bottom - window.top};
    memset(pixels, 0, area * sizeof *pixels);
    count_crowd(lane, (grid){pixels, {window.left, window.top}, size / span, size});

    /* A pixel is half opaque when it holds twice the mean number of bodies. The floor of 0.25 makes
     * a lone body in a sparse crowd 80% opaque. */
    double half_opaque = tsl_max(2 * lane->settings.bodies / (double)area, 0.25);
    uint32_t shades[SHADES];
    for (int count = 0; count < SHADES; count++) {
        shades[count] = (uint32_t)(255 * count / (count + half_opaque)) << 24 | (colour & 0xffffff);
    }
    for (size_t i = 0; i < area; i++) {
        pixels[i] = shades[pixels[i] < SHADES ? pixels[i] : SHADES - 1];
    }
}
