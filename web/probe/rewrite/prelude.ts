// The statement that a rewritten script starts with. It tells the page about the script's sites.
import { HOOKS, type Listener, type Site } from "../site.js";

/** Where there is no probe, as in a worker, the hooks only hand their values back. */
const HOOKS_OR_IDLE = `(typeof ${HOOKS}=="object"?${HOOKS}:globalThis.${HOOKS}=new Proxy({},{get:()=>(_,it)=>it}))`;

/** Inside `with (object)`, the object would be asked for the hooks' name. This way has no name. */
export const NAMELESS_HOOKS = `"".${HOOKS}`;
const DEFINE_NAMELESS = `;Object.defineProperty(String.prototype,"${HOOKS}",{value:${HOOKS}})`;

/** JSON in plain ASCII that cannot end an insertion's comment, or the `<script>` that it is in. */
const literalOf = (value: unknown): string =>
  JSON.stringify(value).replace(
    /[^ -~]|[*<]/g,
    (it) => `\\u${it.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );

export function preludeFor(sites: Site[], firstId: number, hooks: string): string {
  // Most sites are alike, so each kind is listed once.
  const places = new Map<string, number>();
  const kinds: Listener[] = [];
  const kindOfEach = sites.map(({ form, write, slot, factor, isPush }) => {
    const key = `${form} ${write} ${factor} ${isPush} ${slot}`;
    if (!places.has(key)) places.set(key, kinds.push({ form, write, slot, factor, isPush }) - 1);
    return places.get(key);
  });
  const listing = `${HOOKS_OR_IDLE}.add(${firstId},${literalOf(kinds)},[${kindOfEach}])`;
  return hooks === NAMELESS_HOOKS ? listing + DEFINE_NAMELESS : listing;
}
