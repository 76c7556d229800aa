// What a page gets in place of things that would stop a run, mix two runs, or reach the outside.
import type { Patches } from "../../time/patches.js";
import type { Legacy, Outcome } from "../messages.js";
import { withoutInsertions } from "../site.js";
import { isPageHidden } from "./dispatch.js";
import { spy } from "./loading.js";

export const unseen = new Set<Outcome["unseen"][number]>();

/** Each run has storage of its own, so that one's saves cannot change another. */
function memoryStorage(items: Record<string, string>): Storage {
  const methods = {
    getItem: (key: string) => (Object.hasOwn(items, key) ? items[key] : null),
    setItem: (key: string, value: unknown) => void Reflect.set(items, key, String(value)),
    removeItem: (key: string) => void delete items[key],
    clear: () => Object.keys(items).forEach(methods.removeItem),
    key: (at: number) => Object.keys(items)[at] ?? null,
  };
  return new Proxy(items, {
    get: (_, key) =>
      key === "length"
        ? Object.keys(items).length
        : (Reflect.get(methods, key) ?? Reflect.get(items, key)),
    set: (_, key, value) => Reflect.set(items, key, String(value)),
  }) as unknown as Storage;
}

/** A browser drops the cookies of a lane, which is another site's iframe, and in a sandbox it throws. */
function memoryCookies(jar: Record<string, string>): PropertyDescriptor {
  return {
    get: () => Object.values(jar).join("; "),
    set(text: string) {
      const [pair = ""] = String(text).split(";");
      const name = pair.replace(/=.*/, "").trim();
      const [, seconds] = /;\s*max-age=(-?\d+)/i.exec(text) ?? [];
      const [, date = ""] = /;\s*expires=([^;]+)/i.exec(text) ?? [];
      if (seconds ? Number(seconds) <= 0 : Date.parse(date) <= Date.now()) delete jar[name];
      else jar[name] = pair.trim();
    },
  };
}

/** A scripted player must not post its score to anyone's leaderboard. */
function keepToItself(patches: Patches): void {
  const isSending = (method: unknown, url: unknown) =>
    !/^(GET|HEAD|undefined)$/i.test(String(method)) &&
    new URL(String(url), document.baseURI).origin !== location.origin;
  const [realFetch, { open }] = [fetch, XMLHttpRequest.prototype];
  patches.set(globalThis, "fetch", (to: Request, options?: RequestInit) =>
    isSending(options?.method ?? to.method, to.url ?? to)
      ? new Promise(() => {})
      : realFetch(to, options),
  );
  patches.set(
    XMLHttpRequest.prototype,
    "open",
    function (this: XMLHttpRequest, ...given: unknown[]) {
      Reflect.apply(open, this, isSending(given[0], given[1]) ? ["GET", "about:invalid"] : given);
    },
  );
  patches.set(Navigator.prototype, "sendBeacon", () => true);
  patches.set(globalThis, "open", () => null);
}

function constructing(
  patches: Patches,
  owner: object,
  key: string,
  construct: (real: never, given: unknown[], kind: never) => object,
): void {
  const real = Reflect.get(owner, key);
  if (real) patches.set(owner, key, new Proxy(real, { construct }));
}

export function standIn(patches: Patches, storage: Legacy["storage"]): void {
  const answers = { alert: undefined, confirm: true, prompt: "Player" };
  for (const [key, answer] of Object.entries(answers)) patches.set(globalThis, key, () => answer);
  patches.set(globalThis, "localStorage", memoryStorage(storage[0]));
  patches.set(globalThis, "sessionStorage", memoryStorage(storage[1]));
  patches.define(document, "cookie", memoryCookies(storage[2]));
  patches.define(document, "hidden", { get: isPageHidden });
  patches.define(document, "visibilityState", {
    get: () => (isPageHidden() ? "hidden" : "visible"),
  });
  patches.set(document, "hasFocus", () => true);
  // A game pauses when it loses the focus or is hidden, and these lanes never really have either.
  for (const type of ["blur", "visibilitychange"]) {
    const isOfPage = ({ target }: Event) => target === window || target === document;
    addEventListener(
      type,
      (event) => event.isTrusted && isOfPage(event) && event.stopImmediatePropagation(),
      true,
    );
  }
  // These need a real gesture or a real pointer, and would throw.
  for (const key of ["requestFullscreen", "setPointerCapture", "releasePointerCapture"]) {
    patches.set(Element.prototype, key, () => Promise.resolve());
  }
  // A service worker would answer with scripts that the probe has not seen.
  if (globalThis.ServiceWorkerContainer)
    patches.set(ServiceWorkerContainer.prototype, "register", () => new Promise(() => {}));
  keepToItself(patches);

  const { toString: textOf } = Function.prototype;
  patches.set(Function.prototype, "toString", function (this: unknown) {
    return withoutInsertions(textOf.call(this));
  });
  for (const key of ["instantiate", "instantiateStreaming"])
    spy(WebAssembly, key, () => unseen.add("WebAssembly"));
  for (const [owner, key, what] of [
    [WebAssembly, "Instance", "WebAssembly"],
    [globalThis, "Worker", "a worker"],
  ] as const) {
    constructing(
      patches,
      owner,
      key,
      (real, given, kind) => unseen.add(what) && Reflect.construct(real, given, kind),
    );
  }
  // Vite reloads the page when its socket closes, and ours does not reach it.
  constructing(patches, globalThis, "WebSocket", (real, given, kind) =>
    /^vite-/.test(String(given[1]))
      ? Object.assign(new EventTarget(), { send() {}, close() {} })
      : Reflect.construct(real, given, kind),
  );
}
