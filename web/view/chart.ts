// Loads Chart.js, which is a second script beside this one, when a chart is first wanted.
import type * as Charts from "./charts/index.js";
import { h } from "./dom.js";

export type { Axis, Plot, PlotData, Series } from "./charts/plot.js";

const FILE = "timestep-lab-charts.js";

const ownScript = globalThis.document?.currentScript as HTMLScriptElement | null;

let loading: Promise<typeof Charts> | undefined;

/** A bundler's user has no script to look beside, so the package's module replaces `load`. */
export const chartSource = { load: addScript };

export const loadCharts = (): Promise<typeof Charts> => chartSource.load();

/** The chart script defines this, whether it was added here or by the page itself. */
const loaded = (): typeof Charts | undefined => Reflect.get(globalThis, "timestepLabCharts");

interface TrustedTypes {
  createPolicy(
    name: string,
    rules: { createScriptURL(): string },
  ): { createScriptURL(_: ""): string };
}

let address: string | undefined;

/** Under Trusted Types a script's address must come from a policy. This one gives no other. */
function trustedAddress(): string {
  const { href } = new URL(FILE, ownScript?.src || location.href);
  const { trustedTypes } = globalThis as { trustedTypes?: TrustedTypes };
  try {
    const policy = trustedTypes?.createPolicy("timestep-lab", { createScriptURL: () => href });
    return policy?.createScriptURL("") ?? href;
  } catch {
    throw new Error(
      `Charts need the Trusted Types policy timestep-lab, or a script tag for ${FILE}.`,
    );
  }
}

async function addScript(): Promise<typeof Charts> {
  // The page's own tag for the charts may not have run yet.
  const hasTag = !loading && !loaded() && document.querySelector(`script[src$="${FILE}"]`);
  if (hasTag && document.readyState !== "complete")
    await new Promise((resume) => addEventListener("load", resume));
  const charts = loaded();
  if (charts) return charts;
  address ??= trustedAddress();
  loading ??= new Promise((resolve, reject) => {
    const script = h("script", { src: address, nonce: ownScript?.nonce ?? "" });
    script.onload = () => resolve(loaded() as typeof Charts);
    script.onerror = () => {
      loading = undefined;
      script.remove();
      reject(new Error(`Charts need ${FILE} in the same folder as the page's script.`));
    };
    document.head.append(script);
  });
  return loading;
}
