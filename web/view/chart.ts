// Loads Chart.js, which is a second script beside this one, when a chart is first wanted.
import type * as Charts from "./charts/index.js";
import { h } from "./dom.js";

export type { Axis, Plot, PlotData, Series } from "./charts/plot.js";

const ownScript = globalThis.document?.currentScript as HTMLScriptElement | null;

let loading: Promise<typeof Charts> | undefined;

/** A bundler's user has no script to look beside, so the package's module replaces `load`. */
export const chartSource = { load: addScript };

export const loadCharts = (): Promise<typeof Charts> => chartSource.load();

function addScript(): Promise<typeof Charts> {
  loading ??= new Promise((resolve, reject) => {
    const src = new URL("timestep-lab-charts.js", ownScript?.src || location.href).href;
    const script = h("script", { src, nonce: ownScript?.nonce ?? "" });
    script.onload = () => resolve(Reflect.get(globalThis, "timestepLabCharts"));
    script.onerror = () => {
      loading = undefined;
      script.remove();
      reject(
        new Error("Charts need timestep-lab-charts.js in the same folder as the page's script."),
      );
    };
    document.head.append(script);
  });
  return loading;
}
