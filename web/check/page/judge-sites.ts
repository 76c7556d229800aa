// Presents the judge of sites in c_src/probe. No rule for grading or diagnosing lives here.
import { FORMS, RUNS, readSiteActivity, readSiteVerdict } from "../../generated/records.js";
import type { Tallies } from "../../probe/messages.js";
import type { Form } from "../../probe/site.js";
import { newProbeWasm } from "../../probe/wasm.js";
import type { RunName } from "./runs.js";

export type SiteVerdict = ReturnType<typeof readSiteVerdict> & {
  id: number;
  form: Form;
  /** The most frames in which it changed something, in any one run. */
  framesMoved: number;
  /** The fewest such frames. */
  framesMovedInAll: number;
};

/** Judges every site that ran. A run may be missing, and then less is found. */
export function judgeSites(
  runs: Partial<Record<RunName, Tallies>>,
  rates: Record<RunName, number>,
  formOf: (id: number) => Form,
): SiteVerdict[] {
  const wasm = newProbeWasm();
  const { call } = wasm;
  const length = call.probe_tally_length();
  const byRun = RUNS.map((run) => new Map(runs[run]));
  const ids = [...new Set(byRun.flatMap((tallies) => [...tallies.keys()]))].sort((a, b) => a - b);
  const verdicts = wasm.needed(call.probe_new_verdicts(ids.length));
  const fps = wasm.store(RUNS.map((run) => rates[run]));
  const tallies = wasm.store(new Float64Array(RUNS.length * length));
  const empty = new Float64Array(length);
  const judged = ids.map((id, at) => {
    const moved = byRun.map((run, place) => {
      const address = tallies + 8 * length * place;
      // JSON has no NaN or infinity, and writes null for them.
      wasm.write(address, run.get(id)?.map((it) => it ?? NaN) ?? empty);
      return wasm.read(readSiteActivity, call.probe_activity(address)).framesMoved;
    });
    const form = formOf(id);
    call.probe_judge(verdicts, at, FORMS.indexOf(form), tallies, fps);
    return { id, form, framesMoved: Math.max(...moved), framesMovedInAll: Math.min(...moved) };
  });
  call.probe_judge_together(verdicts, ids.length);
  return judged.map((site, at) => ({
    ...site,
    ...wasm.read(readSiteVerdict, call.probe_verdict(verdicts, at)),
  }));
}
