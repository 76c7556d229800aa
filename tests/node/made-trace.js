// A Chrome trace with known frames. The browser tests record real ones.

const PAGE = { frame: "F1", url: "https://example.org/game" };

/** The events of a loop with two callbacks in each frame, which run up to 3 ms after its refresh. */
export function traceEvents(timestampsMs) {
  const event = (name, ts, args, more) => ({
    args,
    cat: "devtools.timeline",
    name,
    ph: "I",
    pid: 7,
    tid: 7,
    ts,
    ...more,
  });
  const frameEvents = (ms, at) => {
    const refresh = Math.round(1000 * ms);
    const start = refresh + 300 * ((at * 7) % 10);
    const callback = (id) => ({ data: { frame: PAGE.frame, id } });
    const sequence = { frameSeqId: 100 + at, layerTreeId: 2 };
    return [
      event("BeginFrame", refresh, sequence, { tid: 8 }),
      event("FireAnimationFrame", start, callback(2 * at), { ph: "X", dur: 2000 }),
      event("RequestAnimationFrame", start + 10, callback(2 * at + 2)),
      event("FunctionCall", start + 20, { data: { functionName: 'a "}]{[" \\' } }),
      event("FireAnimationFrame", start + 2010, callback(2 * at + 1), { ph: "X", dur: 500 }),
      event("RequestAnimationFrame", start + 2020, callback(2 * at + 3)),
      event("Commit", start + 3000, sequence, { ph: "X" }),
      event("DrawFrame", start + 4000, sequence, { tid: 8 }),
      event("DrawFrame", refresh + 1, { layerTreeId: 1 }, { pid: 1 }),
      event("DrawFrame", refresh + 8000, { layerTreeId: 1 }, { pid: 1 }),
    ];
  };
  const started = event("TracingStartedInBrowser", 0, { data: { frames: [PAGE] } }, { pid: 1 });
  return [started, ...timestampsMs.flatMap(frameEvents)];
}
