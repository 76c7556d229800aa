// What rewritten code calls. Each hook returns the value that it is given, and never calls a getter
// or a valueOf of the game's, so the game cannot tell that it is there.
import type { Hook, Listener } from "../site.js";
import { startLoop, turnLoop } from "./endless.js";
import { followed, latestIn, MOST_WRITES, rebuilt, Sampler } from "./sampler.js";

export { bePatient, EndlessLoop } from "./endless.js";

export const sites: Sampler[] = [];

/** In a cycle of imports, a module's function can run before the module has listed its sites. */
const UNLISTED = new Sampler(-1, { form: "neutral" });

/** A bundle has 100,000 sites, of which few ever run, so each gets its sampler when it does. */
const listeners: (Listener | undefined)[] = [];
const siteAt = (id: number): Sampler => sites[id] ?? startSampling(id);

function startSampling(id: number): Sampler {
  const listener = listeners[id];
  if (listener) sites[id] = new Sampler(id, listener);
  return sites[id] ?? UNLISTED;
}

/** Where engines keep what a method such as `add` or `rotateY` changes. */
const FIELDS = ["x", "y", "z", "_x", "_y", "_z", "0", "1", "2", "angle", "rotation", "_rotation"];
const PARTS = ["position", "pos", "_position", "quaternion", "velocity"];

/** A style such as "12px" is a number too. Longer text is not looked at. */
const asNumber = (value: unknown): number =>
  typeof value === "number"
    ? value
    : typeof value === "string" && value.length < 32
      ? Number.parseFloat(value)
      : NaN;

const ownValue = (owner: unknown, key: string): unknown =>
  typeof owner === "object" && owner !== null
    ? Object.getOwnPropertyDescriptor(owner, key)?.value
    : undefined;

function amountOf({ listener, factor }: Sampler, from: number, to: number): number {
  const change = Math.abs(to - from);
  if (change === 0 || listener.form === "neutral") return 0;
  // A bounce such as `v *= -0.8` has no logarithm, and gives NaN: it is an event, and no rate.
  if (listener.factor === "gap") return -Math.log1p(-Math.min(change / Math.abs(factor), 0.999));
  if (listener.factor === "share") return -Math.log1p(-factor);
  if (listener.factor === "kept") return Math.abs(Math.log(factor / from));
  return listener.form === "scale" ? Math.abs(Math.log(to / from)) : change;
}

function valuesOf({ id, listener, operand }: Sampler, result: number): [from: number, to: number] {
  // biome-ignore format: a table
  switch (listener.write) {
    case "+": return [result - operand, result];
    case "-": return [result + operand, result];
    case "*": return [result / operand, result];
    case "/": return [result * operand, result];
    case "x++": return [result, result + 1];
    case "x--": return [result, result - 1];
    case "++x": return [result - 1, result];
    case "--x": return [result + 1, result];
    case "by": return [latestIn(`${id}`) || 0, (latestIn(`${id}`) || 0) + result];
    case "%": return [latestIn(listener.slot ?? ""), result];
    default: return [operand, result];
  }
}

/** How a typed array of integers makes a number whole. Any other list has NaN. */
const [TRUNCATED, CLAMPED] = [0, 1];

function roundingOf(list: unknown): number {
  const kind = ArrayBuffer.isView(list) ? String(Reflect.get(list, Symbol.toStringTag)) : "";
  return kind === "Uint8ClampedArray" ? CLAMPED : /^(Int|Uint)/.test(kind) ? TRUNCATED : NaN;
}

function write(site: Sampler, value: unknown): void {
  const { form, slot = `${site.id}`, factor } = site.listener;
  const [from, to] = valuesOf(site, asNumber(value));
  if (factor === "stored") {
    const stored = site.factor === CLAMPED ? Math.round(to) : Math.trunc(to);
    const raw = Math.abs(to - from);
    if (Number.isFinite(raw + site.factor))
      site.write(slot, from, stored, raw, Math.abs(stored - from) - raw);
  } else if (Number.isFinite(from + to) && form === "round") {
    const base = factor === "total" ? from : 0;
    const raw = Math.abs(site.factor - base);
    site.write(slot, from, to, raw, Math.abs(site.rounded - base) - raw);
  } else if (Number.isFinite(from + to)) {
    site.write(slot, from, to, amountOf(site, from, to));
  }
}

function tick(site: Sampler, value: unknown): void {
  const { form, factor, isPush, slot } = site.listener;
  // Each of a hundred objects is given the same dt, and their sum would hide its unit.
  if (form === "dt" && site.calls > 1) return;
  if (isPush && value === 1) rebuilt.add(slot);
  const given = factor === "unlikely" ? 1 - site.factor : Math.abs(site.factor);
  const isValue = form === "dt" || form === "impulse" || form === "velocity";
  // An even chance picks between two things, such as two colours. It makes nothing happen.
  if ((isPush && rebuilt.has(slot)) || (form === "chance" && given === 0.5)) return;
  site.count(isValue ? Math.abs(asNumber(value)) : Number.isNaN(given) ? 1 : given);
}

type Field = [owner: unknown, key: string, was: number];
const looks = new Map<Sampler, { fields: Field[]; followed: number }>();

/** Sites whose object has no such fields, as a canvas's `translate` has not. */
const barren = new Set<Sampler>();

function lookAt(object: unknown): Field[] {
  const fields: Field[] = [];
  for (const owner of [object, ...PARTS.map((part) => ownValue(object, part))]) {
    for (const key of typeof owner === "object" ? FIELDS : []) {
      const value = ownValue(owner, key);
      if (typeof value === "number") fields.push([owner, key, value]);
    }
  }
  return fields;
}

const slotOf = (key: string) => (/\d/.test(key) ? "[]" : key.replace("_", ""));

const noting = (key: "operand" | "factor" | "rounded") => (id: number, value: unknown) => {
  siteAt(id)[key] = asNumber(value);
  return value;
};

export const hooks: Record<Hook, (id: number, value: unknown) => unknown> & {
  add(firstId: number, kinds: Listener[], kindOfEach: number[]): void;
} = {
  add(firstId, kinds, kindOfEach) {
    for (const [at, kind] of kindOfEach.entries()) listeners[firstId + at] = kinds[kind];
  },
  operand: noting("operand"),
  factor: noting("factor"),
  rounded: noting("rounded"),
  list(id, list) {
    const site = siteAt(id);
    if (site.calls < MOST_WRITES) site.factor = roundingOf(list);
    return list;
  },
  write(id, value) {
    const site = siteAt(id);
    if (site.admits()) write(site, value);
    site.operand = NaN;
    return value;
  },
  tick(id, value) {
    const site = siteAt(id);
    if (site.admits()) tick(site, value);
    return value;
  },
  before(id, object) {
    const site = siteAt(id);
    if (barren.has(site) || site.calls >= MOST_WRITES) return object;
    const fields = lookAt(object);
    if (fields.length === 0) barren.add(site);
    else looks.set(site, { fields, followed });
    return object;
  },
  after(id, result) {
    const site = siteAt(id);
    const look = looks.get(site);
    looks.delete(site);
    // If the game's own code made the change, the site in there has already told of it.
    if (barren.has(site) || !site.admits() || look?.followed !== followed) return result;
    for (const [owner, key, from] of look.fields) {
      const to = asNumber(ownValue(site.listener.write === "renew" ? result : owner, key));
      if (to !== from && Number.isFinite(to))
        site.write(slotOf(key), from, to, amountOf(site, from, to));
    }
    return result;
  },
  start: startLoop,
  loop: turnLoop,
};
