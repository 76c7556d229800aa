/*
 * The core as JavaScript sees it. A WebAssembly call passes only numbers, so anything larger goes
 * through `exchange`: JavaScript writes there before a call, or reads from there after it.
 */
#include "wasm/core.def"
#include "lane/lane.h"
#include "lane/plot.h"
#include "wasm/heap.h"
#include "wasm/record.h"

static union {
    tsl_settings settings;
    tsl_fault fault;
    tsl_reading reading;
    tsl_point series[TSL_SERIES_POINTS];
    double values[3];
} exchange;

TSL_EXPORT void *core_exchange(void) {
    return &exchange;
}

/* Takes settings from the exchange and leaves a fault there. */
TSL_EXPORT void core_check(size_t frames) {
    tsl_fault fault = tsl_settings_check(&exchange.settings, frames);
    exchange.fault = fault;
}

/* Takes settings from the exchange. On failure it leaves a fault there and returns NULL. */
TSL_EXPORT tsl_lane *core_create(const double *recording_ms, size_t frames, bool is_watched) {
    tsl_settings settings = exchange.settings;
    return tsl_lane_create(&settings, recording_ms, frames, is_watched, &exchange.fault);
}

TSL_EXPORT void core_destroy(tsl_lane *lane) {
    tsl_lane_destroy(lane);
}

TSL_EXPORT void core_rewind(tsl_lane *lane) {
    tsl_lane_rewind(lane);
}

TSL_EXPORT void core_schedule(tsl_lane *lane, double seconds, tsl_event_kind kind, double value) {
    exchange.fault = tsl_lane_schedule(lane, seconds, kind, value);
}

TSL_EXPORT void core_offer_frame(tsl_lane *lane, double length_ms) {
    tsl_display_offer(&lane->display, length_ms);
}

/* Leaves the number of frames in the exchange. */
TSL_EXPORT const double *core_recording(const tsl_lane *lane) {
    exchange.values[0] = (double)lane->display.recording_ms.count;
    return lane->display.recording_ms.items;
}

TSL_EXPORT bool core_advance(tsl_lane *lane, double until, double budget) {
    return tsl_lane_advance(lane, until, budget);
}

TSL_EXPORT bool core_next_frame(tsl_lane *lane) {
    return tsl_lane_next_frame(lane);
}

TSL_EXPORT void core_read(const tsl_lane *lane) {
    exchange.reading = tsl_lane_read(lane);
}

/* Leaves the high and low 32 bits in the exchange. A 64-bit result would need BigInt. */
TSL_EXPORT void core_hash(const tsl_lane *lane) {
    uint64_t hash = tsl_world_hash(&lane->world);
    exchange.values[0] = (uint32_t)(hash >> 32);
    exchange.values[1] = (uint32_t)hash;
}

TSL_EXPORT const tsl_reading *core_recent(const tsl_lane *lane, size_t age) {
    return lane->history ? tsl_history_recent(lane->history, age) : NULL;
}

TSL_EXPORT size_t core_series(const tsl_lane *lane, size_t field) {
    bool is_known = lane->history && field < TSL_READING_LENGTH;
    return is_known ? tsl_history_series(lane->history, field, exchange.series) : 0;
}

TSL_EXPORT const double *core_long_frame(const tsl_lane *lane) {
    TSL_RETURN_RECORD(LONG_FRAME, lane->history ? lane->history->long_frame : (tsl_long_frame){0});
}

/* Takes settings from the exchange. */
TSL_EXPORT const double *core_landmarks(void) {
    TSL_RETURN_RECORD(LANDMARKS, tsl_scene_landmarks(&exchange.settings));
}

TSL_EXPORT void core_exact(const tsl_lane *lane, double seconds) {
    tsl_pair exact = lane->world.scene->exact(&lane->world.stage, seconds);
    exchange.values[0] = exact[0];
    exchange.values[1] = exact[1];
}

TSL_EXPORT void core_plot(const tsl_lane *lane, double left, double right, double bottom,
                          double top, uint32_t colour, uint32_t *pixels, int width, int height) {
    tsl_plot_crowd(lane, (tsl_window){left, right, bottom, top}, colour, pixels, width, height);
}

/* Runs the display alone for one frame: its true time, timestamp and hidden gap, all in ms. */
TSL_EXPORT bool core_display_frame(tsl_lane *lane, bool is_first) {
    tsl_display *display = &lane->display;
    tsl_frame frame = {0};
    if (!is_first &&
        (display->has_ended || !tsl_display_take(display, lane->settings.render_cost_ms / 1000,
                                                 lane->settings.seconds, &frame))) {
        return false;
    }
    exchange.values[0] = 1000 * (display->seconds + display->hidden_total);
    exchange.values[1] = display->stamp_ms;
    exchange.values[2] = 1000 * frame.hidden;
    return true;
}
