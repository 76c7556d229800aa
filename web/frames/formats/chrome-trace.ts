// A trace from Chrome's Performance panel, Puppeteer or Lighthouse: a JSON list of events, in µs.
//
// The frames are those in which the page's requestAnimationFrame callbacks ran. A callback runs a
// little after its refresh, and the timestamp that it is given is the refresh's. Events name a
// refresh by a sequence number, so the frames come out as the page saw them, without that delay.
import { JsonItemCutter } from "../json-items.js";
import {
  FRAME_LIMITS,
  FramesError,
  type Note,
  neverFrames,
  overLimit,
  type Reader,
  type Source,
  type Stream,
} from "../types.js";
import { callbackFrames, drawnFrames, type TraceEvent } from "./chrome-frames.js";

/** A trace has hundreds of events to a frame, and only these are parsed. */
const WANTED =
  /"name"\s*:\s*"((Request|Fire|)AnimationFrame|BeginFrame|DrawFrame|Commit|CommitLoad|(TracingStarted|FrameCommitted)InBrowser)"/;

/** A page that is only loading asks for a few frames here and there, and is not animating. */
const FEWEST_CALLBACK_FRAMES = 10;

/** Each frame takes four or five events. */
const MOST_EVENTS = FRAME_LIMITS.frames;

const NO_REFRESHES =
  "Each frame's time is when its work began, which can be a few ms late, since the trace lacks " +
  "the category disabled-by-default-devtools.timeline.frame.";

const isRefresh = ({ name }: TraceEvent): boolean => name === "BeginFrame";

const OPENINGS = [
  /^\s*\{\s*"traceEvents"/,
  /^\s*\{\s*"metadata".*"(traceEvents|DevTools|enhancedTraceVersion)"/s,
  /^\s*\[\s*\{(?=.*"ph"\s*:\s*"\w")(?=.*"pid"\s*:)/s,
];

export const isChromeTrace = (opening: string): boolean => OPENINGS.some((it) => it.test(opening));

interface Page {
  frame?: unknown;
  url?: unknown;
}

/** The parts of Chrome's events that we use. Any of them may be missing. */
interface RawEvent {
  name?: string;
  ph?: string;
  pid?: number;
  tid?: number;
  ts?: number;
  dur?: number;
  args?: {
    frameSeqId?: number;
    layerTreeId?: number;
    animation_frame_timing_info?: { begin_frame_id?: { sequence_number?: number } };
    data?: Page & { id?: number; frames?: (Page | null)[] };
  };
}

function parse(json: string): RawEvent {
  try {
    return JSON.parse(json);
  } catch {
    throw new FramesError("this trace is damaged: one of its events is not JSON");
  }
}

export class ChromeTraceReader implements Reader {
  readonly #cutter = new JsonItemCutter((json) => WANTED.test(json) && this.#take(parse(json)));
  readonly #processes = new Map<unknown, TraceEvent[]>();
  /** By the ID that Chrome gives each page and iframe. */
  readonly #urls = new Map<unknown, string>();
  #browserProcess: unknown = null;
  #events = 0;

  push(chunk: string): void {
    this.#cutter.push(chunk);
  }

  finish(): Source {
    // The browser's own process draws its toolbar, and no page.
    this.#processes.delete(this.#browserProcess);
    for (const events of this.#processes.values()) events.sort((a, b) => a.time - b.time);
    const notes: Note[] = [];
    let streams = this.#streams(callbackFrames);
    if (!streams.some(({ values }) => values.length >= FEWEST_CALLBACK_FRAMES)) {
      const drawn = this.#streams(drawnFrames);
      if (drawn.length > 0) {
        streams = drawn;
        notes.push({
          text: "No requestAnimationFrame loop ran, so these are the frames that were drawn, and idle time is a long frame.",
        });
      }
    }
    if (streams.length === 0) {
      throw neverFrames(
        "this trace has no frames",
        "record in Chrome's Performance panel while the game runs",
      );
    }
    if (streams.length > FRAME_LIMITS.streams) throw overLimit(FRAME_LIMITS.streams, "streams");
    if (![...this.#processes.values()].some((events) => events.some(isRefresh))) {
      notes.push({ text: NO_REFRESHES });
    }
    if (!this.#cutter.isComplete) notes.push({ text: "The trace is cut off; read what there is." });
    return { values: { heading: "", kind: "timestamps", unit: "us" }, streams, notes };
  }

  #streams(framesIn: typeof callbackFrames): Stream[] {
    return [...this.#processes].flatMap(([pid, events]) =>
      [...framesIn(events)]
        .filter(([, values]) => values.length > 1)
        .map(([page, values]) => ({
          name: `${this.#urls.get(page) ?? "Page"} (${pid})`,
          values: Float64Array.from(values),
        })),
    );
  }

  #take({ name, ph, pid, tid, ts, dur, args }: RawEvent): void {
    const { data, frameSeqId, layerTreeId, animation_frame_timing_info: timing } = args ?? {};
    if (name === "TracingStartedInBrowser") this.#browserProcess = pid;
    for (const page of Array.isArray(data?.frames) ? data.frames : [data]) {
      if (typeof page?.url === "string" && page.url) this.#urls.set(page.frame, page.url);
    }
    // The second half of a pair of events repeats the name of the first.
    if (!name || !Number.isFinite(ts) || ph === "E" || ph === "e") return;
    if (++this.#events > MOST_EVENTS) throw overLimit(MOST_EVENTS, "events about frames");
    const events = this.#processes.get(pid) ?? [];
    this.#processes.set(pid, events);
    events.push({
      name,
      time: ts as number,
      duration: Number(dur) || 0,
      thread: tid,
      page: data?.frame ?? layerTreeId ?? tid,
      id: frameSeqId ?? timing?.begin_frame_id?.sequence_number ?? data?.id,
    });
  }
}
