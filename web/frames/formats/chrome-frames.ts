// Finds each page's frames among the events of one of Chrome's processes, in order of time.

export interface TraceEvent {
  name: string;
  time: number;
  duration: number;
  thread: unknown;
  /** The page, iframe or worker that it is about; for the compositor's events, its layer tree. */
  page: unknown;
  /** Of the callback, or else the sequence number of the refresh. */
  id: unknown;
}

interface Frame {
  /** When its work began, and when its refresh was if the trace says. */
  time: number;
  refresh?: number;
}

/** Callbacks of one frame follow each other within microseconds. */
const SAME_FRAME_GAP_US = 1000;

/** The times of the frames' refreshes, or if the trace lacks many of those, of their work. */
function timestampsOf(frames: Frame[]): number[] {
  const first = frames.findIndex(({ refresh }) => refresh !== undefined);
  const known = frames.filter(({ refresh }) => refresh !== undefined);
  // A recording begins and ends in the middle of a frame, whose refresh it may not have.
  if (first < 0 || known.length < 0.8 * (frames.length - 2)) return frames.map(({ time }) => time);
  const whole = frames.slice(first, frames.indexOf(known.at(-1) as Frame) + 1);
  const times = whole.map(({ time, refresh }) => refresh ?? time);
  for (let at = times.length - 2; at >= 0; at--) {
    times[at] = Math.min(times[at] as number, times[at + 1] as number);
  }
  return times;
}

const asTimestamps = (pages: Map<unknown, { frames: Frame[] }>): Map<unknown, number[]> =>
  new Map([...pages].map(([page, { frames }]) => [page, timestampsOf(frames)]));

/** A page's loop, as far as the events have gone. */
interface Loop {
  frames: Frame[];
  /** When each callback that is waiting was asked for. */
  requests: Map<unknown, number>;
  lastCallbackEnd: number;
}

/** A frame runs every callback that was asked for before it began, so a later one needs another. */
function beginsFrame(
  { frames, requests, lastCallbackEnd }: Loop,
  { id, time }: TraceEvent,
): boolean {
  const [requested, latest] = [requests.get(id), frames.at(-1)];
  if (requested === undefined || !latest) return time - lastCallbackEnd > SAME_FRAME_GAP_US;
  return requested >= latest.time;
}

/** For each page, the timestamps that its requestAnimationFrame callbacks were given. */
export function callbackFrames(events: TraceEvent[]): Map<unknown, number[]> {
  const loops = new Map<unknown, Loop>();
  const refreshes = new Map<unknown, number>();
  // Newer traces name the refresh before a frame's callbacks, and all do at its commit after them.
  const threads = new Map<unknown, { announced?: unknown; uncommitted: Frame[] }>();
  for (const event of events) {
    const { name, time, id, page } = event;
    if (name === "BeginFrame") refreshes.set(id, time);
    const thread = threads.get(event.thread) ?? { uncommitted: [] };
    threads.set(event.thread, thread);
    if (name === "AnimationFrame" && id !== undefined) thread.announced = id;
    if (name === "Commit" && id !== undefined) {
      const refresh = refreshes.get(id) ?? NaN;
      const frames = thread.uncommitted.splice(0).filter((frame) => refresh <= frame.time);
      for (const frame of frames) frame.refresh ??= refresh;
    }
    if (name !== "RequestAnimationFrame" && name !== "FireAnimationFrame") continue;

    const loop: Loop = loops.get(page) ?? {
      frames: [],
      requests: new Map(),
      lastCallbackEnd: -Infinity,
    };
    loops.set(page, loop);
    if (name === "RequestAnimationFrame") {
      loop.requests.set(id, time);
      continue;
    }
    if (beginsFrame(loop, event)) {
      const announced =
        thread.announced === undefined ? undefined : refreshes.get(thread.announced);
      const isNew = announced !== loop.frames.at(-1)?.refresh;
      const frame = { time, refresh: isNew ? announced : undefined };
      loop.frames.push(frame);
      thread.uncommitted.push(frame);
    }
    loop.requests.delete(id);
    loop.lastCallbackEnd = time + event.duration;
  }
  return asTimestamps(loops);
}

/** For each layer tree, the refreshes in which the compositor drew it. */
export function drawnFrames(events: TraceEvent[]): Map<unknown, number[]> {
  const trees = new Map<unknown, { frames: Frame[] }>();
  const refreshes = new Map<unknown, number>();
  for (const { name, time, id, page } of events) {
    if (name === "BeginFrame" && id !== undefined) refreshes.set(id, time);
    if (name !== "DrawFrame") continue;
    const tree = trees.get(page) ?? { frames: [] as Frame[] };
    trees.set(page, tree);
    tree.frames.push({ time, refresh: refreshes.get(id) });
  }
  return asTimestamps(trees);
}
