// The crowd kernels against JavaScript that gives the same bits.
// CASES=regexp picks rows by their names, as in CASES="^node.*swarm" make bench ONLY=kernels.
import { readFileSync } from "node:fs";
import { build } from "esbuild";
import { PARAMS, SCENES } from "../../build/web/generated/schema.js";
import { BROWSERS, launch, open, serve } from "../browser/browsers.js";
import { atMost, heading, report } from "./report.js";

const wanted = new RegExp(process.env.CASES ?? "");

/** Simulated seconds for each size of crowd. */
const SECONDS = { 2000: 10, 100000: 3, 1000000: 2 };
const CALLS = { 1: "1 step a call", 60: "60 steps a call", Infinity: "whole run()" };

/** The lowest ratio in docs/speed.md for each kernel: at 1 step a call, 60, and a whole run(). */
const REACHED = {
  fall: { 1: 2.1, 60: 1.9, Infinity: 1.5 },
  spring: { 1: 1.5, 60: 1.4 },
  "bounce overlap": { 1: 1.7, 60: 1.9 },
  "bounce swept": { 1: 2.9, 60: 2.2 },
  "bounce swept settling": { 1: 2.1, 60: 1.4 },
  "swarm overlap": { 1: 1.8, 60: 1.2 },
  "swarm swept": { 1: 2.8, 60: 2.4 },
};

function reachedBy({ scene, contact, height }) {
  const isSettling = contact === "swept" && height !== undefined;
  return REACHED[[scene, contact, isSettling && "settling"].filter(Boolean).join(" ")];
}

function raceCase(options, stepsACall) {
  const { scene, integrator = "semi-implicit", contact, bodies, height } = options;
  const drop = height !== undefined && `from ${height} m`;
  const kernel = [scene, integrator, contact, drop].filter(Boolean).join(" ");
  const seconds = stepsACall === Infinity ? 10 : SECONDS[bodies];
  const settings = { scene, integrator, contact, bodies, seconds, height };
  return {
    name: `${kernel}, ${bodies.toLocaleString("en")}, ${CALLS[stepsACall]}`,
    async measure(call, name) {
      const { core, fastest, plain } = await call("race", settings, stepsACall);
      const notes = `${core.toFixed(2)} ns, ${(plain / core).toFixed(1)}x plain`;
      report(`${name.padEnd(62)} ${notes.padStart(22)}`, fastest / core, "x", {
        goal: { atLeast: 2 },
        reached: { atLeast: reachedBy(options)[stepsACall] },
      });
    },
  };
}

const drawCase = (scene, bounds) => ({
  name: `${scene}, 1,000,000, step and plot at 900 x 450`,
  async measure(call, name) {
    const ms = await call("drawFrame", { scene, bodies: 1e6 }, bounds, [900, 450]);
    report(name, ms, "ms", atMost({ goal: 8, reached: 8 }));
  },
});

const bySize = Object.keys(SECONDS)
  .map(Number)
  .flatMap((bodies) => [
    raceCase({ scene: "fall", bodies }, 1),
    raceCase({ scene: "bounce", contact: "overlap", bodies, height: 10 }, 1),
    raceCase({ scene: "fall", bodies }, 60),
    raceCase({ scene: "fall", bodies }, Infinity),
  ]);

const byKernel = Object.entries(SCENES)
  .filter(([, { uses }]) => uses.includes("bodies"))
  .flatMap(([scene, { uses }]) => {
    const contacts = uses.includes("contact") ? Object.keys(PARAMS.contact.options) : [undefined];
    return Object.keys(PARAMS.integrator.options).flatMap((integrator) =>
      contacts.map((contact) => ({ scene, integrator, contact, bodies: 2000 })),
    );
  })
  // From 10 m most of the crowd is settling, with many hits a step. From 0 m all of it is at rest.
  .concat([10, 0].map((height) => ({ scene: "bounce", contact: "swept", bodies: 2000, height })))
  .flatMap((options) => [raceCase(options, 1), raceCase(options, 60)]);

const plots = [drawCase("swarm", [0, 24, 0, 12]), drawCase("bounce", [0, 1, 0, 100])];
const cases = new Map([...byKernel, ...bySize, ...plots].map((each) => [each.name, each]));

const SCRIPT = "build/bench/race.js";
await build({
  entryPoints: ["tests/bench/kernels/race.js"],
  outfile: SCRIPT,
  bundle: true,
  format: "esm",
  target: "es2022",
  loader: { ".wasm": "binary" },
});

async function startNode() {
  const racing = await import(`../../${SCRIPT}`);
  return { call: (name, ...values) => racing[name](...values), close() {} };
}

async function startBrowser(engine) {
  // An isolated page has the finest clock that a browser gives.
  const server = await serve((request, response) => {
    const isScript = request.url === "/race.js";
    response.writeHead(200, {
      "Content-Type": isScript ? "text/javascript" : "text/html",
      "Cross-Origin-Opener-Policy": "same-origin",
      "Cross-Origin-Embedder-Policy": "require-corp",
    });
    response.end(isScript ? readFileSync(SCRIPT) : "");
  });
  const browser = await launch(engine);
  const page = await open(browser, server.url);
  const inPage = async (name, ...values) => (await import("/race.js"))[name](...values);
  return {
    call: (...request) => page.evaluate(inPage, ...request),
    close: () => Promise.all([browser.close(), server.close()]),
  };
}

for (const engine of ["node", ...BROWSERS]) {
  const chosen = [...cases.values()].filter(({ name }) => wanted.test(`${engine} ${name}`));
  if (chosen.length === 0) continue;
  heading(
    `Crowds in ${engine}: times the fastest JavaScript (time a body step, times a plain loop)`,
  );
  const { call, close } = await (engine === "node" ? startNode() : startBrowser(engine));
  try {
    for (const { name, measure } of chosen) await measure(call, name);
  } finally {
    await close();
  }
}
