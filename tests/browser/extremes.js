// Figures whose settings are at the ends of their ranges, with every kind of chart in view.
import fc from "fast-check";
import { KEYS, kebab } from "../../build/web/core/settings.js";
import { CHART_NAMES, fromAttributes } from "../../build/web/experiment/attributes.js";
import { Simulation } from "../../build/web/experiment/simulation.js";
import { SPECIAL_CHARTS } from "../../build/web/experiment/vocabulary.js";
import { PARAMS } from "../../build/web/generated/schema.js";
import { SEEDED } from "../node/seeded.js";

export const TALL = { width: 500, height: 2800 };

function ends(key) {
  const { options, min, max, canBeOff } = PARAMS[key];
  const values = options ? Object.keys(options) : [min, max, ...(canBeOff ? ["off"] : [])];
  return fc.constantFrom(...values.map(String));
}

function isAccepted(attributes) {
  try {
    for (const { lane } of new Simulation(fromAttributes(attributes)).lanes) lane.destroy();
    return true;
  } catch (error) {
    if (error.name !== "InputError") throw error;
    return false;
  }
}

const anyFigure = fc.record(
  {
    ...Object.fromEntries(KEYS.map((key) => [kebab(key), ends(key)])),
    rate: fc.constantFrom("0.001", "100"),
    lap: fc.constantFrom("1e-300", "86400"),
    lanes: fc.constant("default;".repeat(8)),
    charts: fc
      .constantFrom(...CHART_NAMES)
      .map((name) => [...SPECIAL_CHARTS, "drift", name].join()),
  },
  { requiredKeys: ["scene", "charts"] },
);

/** About a third of the settings of each are extreme, so that the rest still make a scene. */
export function extremeFigures(numRuns, seed = SEEDED.seed) {
  const thinned = fc
    .tuple(anyFigure, fc.noBias(fc.infiniteStream(fc.nat(2))))
    .map(([figure, dice]) =>
      Object.fromEntries(
        Object.entries(figure).filter(
          ([name]) => /^(scene|charts|loop)$/.test(name) || !dice.next().value,
        ),
      ),
    );
  return fc.sample(fc.noBias(thinned).filter(isAccepted), { numRuns, seed });
}

/** In the page: plays a figure, then sends it to its end. Returns the longest frame, in ms. */
export async function strain(attributes) {
  const { setTimeout } = window;
  // Charts take their turns at once, so that all have drawn within a few frames.
  window.setTimeout = (work) => setTimeout(work);
  const figure = document.createElement("timestep-lab");
  for (const [name, value] of Object.entries(attributes)) figure.setAttribute(name, value);
  let [longest, last] = [0, performance.now()];
  document.body.append(figure);
  for (let frame = 0; frame < 12; frame++) {
    if (frame === 6) figure.seek(Infinity);
    await new Promise(requestAnimationFrame);
    [longest, last] = [Math.max(longest, performance.now() - last), performance.now()];
  }
  if (figure.results.length === 0) throw new Error(figure.shadowRoot.textContent);
  figure.remove();
  window.setTimeout = setTimeout;
  return longest;
}
