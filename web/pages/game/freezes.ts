// A loop that the probe cannot end, as in `eval`, may freeze this whole page. A draft that did so as
// it started would freeze it again on every visit, and could be neither mended nor downloaded.

/** A game that has left the page alone for this long can be paused or edited in time. */
const SAFE_AFTER_MS = 3000;

const keyOf = (file: string) => `timestep-lab-starting:${file}`;

/** By file: the timers of the games that have just been started. */
const starting = new Map<string, ReturnType<typeof setTimeout>>();

/** The files that this visit has already started or held back once. */
const tried = new Set<string>();

/** A browser that refuses storage has kept no draft either, so there is nothing to guard. */
function withStorage<Result>(use: (storage: Storage) => Result): Result | undefined {
  try {
    return use(localStorage);
  } catch {
    return undefined;
  }
}

function markSafe(file: string): void {
  starting.delete(file);
  withStorage((it) => it.removeItem(keyOf(file)));
}

addEventListener("pagehide", () => [...starting.keys()].forEach(markSafe));

/** Call it before each start. It refuses a visit's first if the last visit never got past it. */
export function mayStart(file: string): boolean {
  const isFirst = !tried.has(file);
  tried.add(file);
  if (isFirst && withStorage((it) => it.getItem(keyOf(file)))) return false;
  withStorage((it) => it.setItem(keyOf(file), "yes"));
  clearTimeout(starting.get(file));
  starting.set(file, setTimeout(markSafe, SAFE_AFTER_MS, file));
  return true;
}
