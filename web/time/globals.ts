// Puts virtual time where a game looks for time. While no time is current, each replacement passes
// its call to the original, so a library may keep one from the moment that it loads.
import type { Patches } from "./patches.js";
import type { Timer, VirtualTime } from "./virtual-time.js";

type Scope = typeof globalThis;

let current: VirtualTime | undefined;
let lastId = 0;

/** As in a browser, requests are numbered apart from timers, and some games count frames by them. */
let lastRequest = 0;

/** Makes `time` the one that the replacements read, and returns the one before. */
export function enter(time: VirtualTime | undefined): VirtualTime | undefined {
  const before = current;
  current = time;
  return before;
}

function requestAnimationFrame(callback: FrameRequestCallback): number {
  if (typeof callback !== "function") throw new TypeError("requestAnimationFrame needs a function");
  if (!current) throw new Error("requestAnimationFrame was called after restore()");
  current.frames.set(++lastRequest, callback);
  return lastRequest;
}

export function patchFrames(patches: Patches, scope: Scope): void {
  patches.set(scope, "requestAnimationFrame", requestAnimationFrame);
  patches.set(scope, "cancelAnimationFrame", (request: number) => {
    current?.frames.delete(request);
  });
}

/** `performance.now()`, and `event.timeStamp`, which is the time when it is first read. */
export function patchNow(patches: Patches, scope: Scope): void {
  const clock = scope.performance ?? performance;
  const realNow = clock.now.bind(clock);
  patches.set(clock, "now", () => current?.now() ?? realNow());
  const events = scope.Event?.prototype;
  const realStamp = events && Object.getOwnPropertyDescriptor(events, "timeStamp")?.get;
  if (!realStamp) return;
  const stamps = new WeakMap<Event, number>();
  patches.define(events, "timeStamp", {
    get(this: Event) {
      if (current && !stamps.has(this)) stamps.set(this, current.nowMs);
      return stamps.get(this) ?? realStamp.call(this);
    },
  });
}

export function patchDate(patches: Patches, scope: Scope): void {
  const RealDate = scope.Date;
  if (!RealDate) return;
  const realNow = RealDate.now.bind(RealDate);
  const now = () => current?.dateNow() ?? realNow();
  patches.set(RealDate, "now", now);
  const VirtualDate = new Proxy(RealDate, {
    apply: () => String(new RealDate(now())),
    construct: (_, given, kind) =>
      Reflect.construct(RealDate, given.length ? given : [now()], kind),
  });
  patches.set(scope, "Date", VirtualDate);
}

function patchRandom(patches: Patches, scope: Scope): void {
  const realRandom = scope.Math.random;
  patches.set(scope.Math, "random", () => {
    if (!current?.random) return realRandom();
    current.draws++;
    return current.random();
  });
}

export function patchTimers(patches: Patches, scope: Scope): void {
  const { setTimeout: realTimeout, setInterval: realInterval } = scope;
  const { clearTimeout: realClear, clearInterval: realClearInterval } = scope;
  if (!realTimeout) return;

  /** Sets a real timer behind a virtual one, again after each firing. The first names them both. */
  function withRealTimer(time: VirtualTime, call: () => void, delayMs: unknown, repeats: boolean) {
    const arm = () => {
      timer.disarm?.();
      const onTime = (): unknown => (time.holdsRealTimers ? arm() : time.fire(id, timer));
      const handle = realTimeout(onTime, timer.delayMs);
      timer.disarm = () => realClear(handle);
      return handle;
    };
    const callAndArm = () => {
      if (repeats && time.usesRealTimers) arm();
      call();
    };
    const timer: Timer = time.newTimer(callAndArm, delayMs, repeats);
    const id = arm();
    time.timers.set(id, timer);
    return id;
  }

  const setter =
    (real: Scope["setInterval"], repeats: boolean) =>
    (handler: unknown, delayMs?: number, ...given: unknown[]) => {
      const time = current;
      if (!time) return real(handler as () => void, delayMs, ...given);
      // Old games pass their code as text, which a browser runs as a script.
      const callback = typeof handler === "function" ? handler : scope.Function(String(handler));
      const call = () => callback.apply(scope, given);
      if (time.usesRealTimers) return withRealTimer(time, call, delayMs, repeats);
      time.timers.set(++lastId, time.newTimer(call, delayMs, repeats));
      return lastId;
    };
  const clearer = (real: Scope["clearTimeout"]) => (id?: number) => {
    if (!current?.clear(id)) real(id);
  };
  // Node's util.promisify finds its own version of setTimeout among the original's properties.
  patches.set(scope, "setTimeout", Object.setPrototypeOf(setter(realTimeout, false), realTimeout));
  patches.set(scope, "setInterval", setter(realInterval, true));
  patches.set(scope, "clearTimeout", clearer(realClear));
  patches.set(scope, "clearInterval", clearer(realClearInterval));
}

/** Every clock and timer, and `Math.random`. */
export function patchAll(patches: Patches, scope: Scope): void {
  for (const patch of [patchNow, patchDate, patchTimers, patchRandom]) patch(patches, scope);
}
