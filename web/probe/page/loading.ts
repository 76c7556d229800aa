// Knows what the game is really waiting for, so that virtual time can wait for it too. Images and
// levels then arrive at the same game time on every display.
import { realLayout, realNow, realWait, settle } from "./real.js";
import { endTask } from "./turns.js";

/** A request that takes longer, such as a stream, is no longer waited for. */
const LONGEST_WAIT_MS = 4000;

const pending = new Set<{ sinceMs: number }>();

function begin(): () => void {
  const work = { sinceMs: realNow() };
  pending.add(work);
  return () => pending.delete(work);
}

/** Calls `watch` with each call of a method, and its result. */
export function spy<Owner extends object>(
  owner: Owner | undefined,
  key: string,
  watch: (self: never, result: never, given: unknown[]) => void,
): void {
  const real = owner && Reflect.get(owner, key);
  if (typeof real !== "function") return;
  const apply: ProxyHandler<typeof real>["apply"] = (_, self, given) => {
    const result = Reflect.apply(real, self, given);
    watch(self as never, result as never, given);
    return result;
  };
  Reflect.set(owner as object, key, new Proxy(real, { apply }));
}

function untilEvent(target: EventTarget, ...types: string[]): void {
  const end = begin();
  for (const type of types) target.addEventListener(type, end, { once: true });
}

/** A source is set as a property or as an attribute. `types` are the events that end its loading. */
function watchSource(kind: { prototype: HTMLElement }, ...types: string[]): void {
  function onSource(element: HTMLElement, url: unknown): void {
    const isPutOff =
      Reflect.get(element, "loading") === "lazy" || Reflect.get(element, "preload") === "none";
    if (url && !isPutOff) untilEvent(element, "error", ...types);
  }
  const property = Object.getOwnPropertyDescriptor(kind.prototype, "src") as PropertyDescriptor;
  Object.defineProperty(kind.prototype, "src", {
    ...property,
    set(this: HTMLElement, url: string) {
      property.set?.call(this, url);
      onSource(this, url);
    },
  });
  spy(kind.prototype, "setAttribute", (element, _, [name, url]) => {
    if (name === "src") onSource(element, url);
  });
}

export function watchLoading(): void {
  const promises: [object | undefined, string[]][] = [
    [globalThis, ["fetch", "createImageBitmap"]],
    [Response.prototype, ["json", "text", "blob", "arrayBuffer"]],
    [Blob.prototype, ["text", "arrayBuffer"]],
    [HTMLImageElement.prototype, ["decode"]],
    [BaseAudioContext.prototype, ["decodeAudioData"]],
    [OfflineAudioContext.prototype, ["startRendering"]],
    [globalThis.Worklet?.prototype, ["addModule"]],
    [FontFace.prototype, ["load"]],
    [WebAssembly, ["compile", "instantiate", "instantiateStreaming"]],
  ];
  for (const [owner, keys] of promises) {
    for (const key of keys) {
      spy(owner, key, (_, result: Promise<unknown>) => {
        const end = begin();
        result?.then(end, end);
      });
    }
  }
  spy(
    XMLHttpRequest.prototype,
    "send",
    (request: XMLHttpRequest) => request.readyState < 4 && untilEvent(request, "loadend"),
  );
  for (const kind of [ResizeObserver, IntersectionObserver])
    spy(kind.prototype, "observe", () => void realLayout().then(begin()));
  for (const owner of [MessagePort.prototype, globalThis]) spy(owner, "postMessage", endTask);
  watchSource(HTMLImageElement, "load");
  watchSource(HTMLScriptElement, "load");
  watchSource(HTMLMediaElement, "canplaythrough", "suspend", "abort");
}

export const isLoading = (): boolean => pending.size > 0;

export async function finishLoading(): Promise<void> {
  while (pending.size > 0) {
    await realWait(1);
    for (const work of pending)
      if (realNow() - work.sinceMs > LONGEST_WAIT_MS) pending.delete(work);
    await settle();
  }
}
