// An instance of probe.wasm: c_src/wasm/probe.c.
import bytes from "../../dist/wasm/probe.wasm";
import { Heap } from "../core/heap.js";

type Tallying = "tally_length" | "frame_ms" | "resume" | "begin_frame" | "add" | "activity";
type Judging = "new_verdicts" | "judge" | "judge_together" | "verdict";

export const newProbeWasm = () => new Heap<`probe_${Tallying | Judging}`>(bytes);
