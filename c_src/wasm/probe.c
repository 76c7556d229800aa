/* The probe as JavaScript sees it. One instance keeps tallies inside a game's page, and another
 * judges copies of them outside it. */
#include "wasm/probe.def"
#include "probe/sites.h"
#include "wasm/heap.h"
#include "wasm/record.h"

static tsl_probe_frame frame;

TSL_EXPORT size_t probe_tally_length(void) {
    return sizeof(tsl_site_tally) / sizeof(double);
}

TSL_EXPORT double probe_frame_ms(double design_fps, int number) {
    return tsl_probe_frame_ms(design_fps, number);
}

/* A page that was loaded again goes on from the frame where the last one left off. */
TSL_EXPORT void probe_resume(double number, double seconds) {
    frame = (tsl_probe_frame){.number = number, .seconds = seconds};
}

TSL_EXPORT void probe_begin_frame(double seconds, bool has_input) {
    tsl_probe_begin_frame(&frame, seconds, has_input);
}

TSL_EXPORT void probe_add(tsl_site_tally *tally, double amount, double writes, double objects,
                          double bias, double error, double low, double high, double from,
                          double to, double newcomers) {
    tsl_tally_add(
        tally, &frame,
        &(tsl_sample){amount, writes, objects, bias, error, low, high, from, to, newcomers});
}

TSL_EXPORT const double *probe_activity(const tsl_site_tally *tally) {
    TSL_RETURN_RECORD(SITE_ACTIVITY, *tally);
}

TSL_EXPORT tsl_site_verdict *probe_new_verdicts(size_t count) {
    return calloc(count + 1, sizeof(tsl_site_verdict));
}

TSL_EXPORT void probe_judge(tsl_site_verdict *verdicts, size_t site, tsl_form form,
                            const tsl_site_tally *tallies, const double *fps) {
    verdicts[site] = tsl_judge_site(form, tallies, fps);
}

TSL_EXPORT void probe_judge_together(tsl_site_verdict *verdicts, size_t count) {
    tsl_judge_sites_together(verdicts, count);
}

TSL_EXPORT const double *probe_verdict(const tsl_site_verdict *verdicts, size_t site) {
    TSL_RETURN_RECORD(SITE_VERDICT, verdicts[site]);
}
