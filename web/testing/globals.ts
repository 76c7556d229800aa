// Puts a fake page's functions where a game looks for them, and takes them away again.

export interface Page {
  nowMs: number;
  hidden: boolean;
  readonly callbacks: Map<number, FrameRequestCallback>;
}

let current: Page | undefined;
let lastRequest = 0;

// These two outlive any one page, because some libraries keep them from the moment they load.
function requestAnimationFrame(callback: FrameRequestCallback): number {
  if (typeof callback !== "function") throw new TypeError("requestAnimationFrame needs a function");
  if (!current) throw new Error("requestAnimationFrame was called after restore()");
  current.callbacks.set(++lastRequest, callback);
  return lastRequest;
}

function cancelAnimationFrame(request: number): void {
  current?.callbacks.delete(request);
}

/** Returns the function that puts every property back as it was. */
export function install(page: Page): () => void {
  if (current) throw new Error("A fake browser is already installed: call its restore() first");
  current = page;
  const undo: (() => void)[] = [];
  const replace = (owner: object, key: string, property: PropertyDescriptor) => {
    const was = Object.getOwnPropertyDescriptor(owner, key);
    Object.defineProperty(owner, key, { ...property, configurable: true });
    undo.unshift(() =>
      was ? Object.defineProperty(owner, key, was) : Reflect.deleteProperty(owner, key),
    );
  };
  const set = (owner: object, key: string, value: unknown) =>
    replace(owner, key, { value, writable: true });

  if (!globalThis.window) set(globalThis, "window", globalThis);
  if (!globalThis.document) set(globalThis, "document", new EventTarget());
  // A DOM emulator's window may be another object than the global one.
  for (const scope of new Set([globalThis, window])) {
    set(scope, "requestAnimationFrame", requestAnimationFrame);
    set(scope, "cancelAnimationFrame", cancelAnimationFrame);
    set(scope.performance ?? performance, "now", () => page.nowMs);
  }
  replace(document, "hidden", { get: () => page.hidden });
  replace(document, "visibilityState", { get: () => (page.hidden ? "hidden" : "visible") });

  return () => {
    current = undefined;
    for (const step of undo) step();
  };
}
