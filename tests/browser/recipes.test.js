// The recipes of docs/recipes.md, on the real engines. The test plays the frames, so that it can ask
// for 144 Hz on any machine, and notes where each engine really drew.
import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import { open, serve, suiteBrowser } from "./browsers.js";
import { until } from "./waiting.js";

const browser = suiteBrowser("chromium");
let server;
before(async () => {
  server = await serve(".");
});
after(() => server.close());

function takeOverFrames() {
  const callbacks = new Map();
  let [nowMs, lastId] = [0, 0];
  performance.now = () => nowMs;
  window.requestAnimationFrame = (callback) => callbacks.set(++lastId, callback) && lastId;
  window.cancelAnimationFrame = (id) => callbacks.delete(id);
  window.playFrame = (timestampMs) => {
    nowMs = timestampMs;
    for (const [id, callback] of [...callbacks]) if (callbacks.delete(id)) callback(nowMs);
  };
}

/** `watch` runs in the page. It calls `drew` with x, y and an angle whenever the engine draws. */
const RECIPES = {
  phaser: {
    speed: 120,
    async watch({ game }, drew) {
      if (!game.isRunning) await new Promise((resolve) => game.events.once("ready", resolve));
      game.events.on("postrender", () => {
        const { x, y, rotation } = game.scene.scenes[0].crate;
        drew([x, y, rotation]);
      });
    },
  },
  pixi: {
    speed: 120,
    watch({ app, sprite }, drew) {
      app.renderer.runners.postrender.add({
        postrender: () => drew([sprite.x, sprite.y, sprite.rotation]),
      });
    },
  },
  three: {
    speed: 3,
    watch({ scene, mesh }, drew) {
      scene.onAfterRender = () => drew([mesh.position.x, mesh.position.y, mesh.rotation.z]);
    },
  },
};

async function drawings(name, fps, seconds) {
  const page = await open(browser());
  await page.evaluateOnNewDocument(takeOverFrames);
  await page.goto(`${server.url}/examples/${name}.html`);
  await page.evaluate(`import("./${name}.js").then(async (recipe) => {
    await ({ ${RECIPES[name].watch} }).watch(recipe, (pose) => window.drawn.push(pose));
    window.drawn = [];
  })`);
  await until(page, () => window.drawn);
  const drawn = await page.evaluate(
    (fps, seconds) => {
      for (let frame = 0; frame <= fps * seconds; frame++) playFrame((frame * 1000) / fps);
      return window.drawn;
    },
    fps,
    seconds,
  );
  assert.deepEqual(page.errors, []);
  await page.close();
  return drawn;
}

const near = (actual, expected, within) =>
  assert.ok(Math.abs(actual - expected) <= within, `${actual} is not ${expected} ± ${within}`);

for (const [name, { speed }] of Object.entries(RECIPES)) {
  test(`the ${name} recipe draws evenly on every frame at 144 Hz, and agrees with 30 Hz`, async () => {
    const [fast, slow] = [await drawings(name, 144, 3), await drawings(name, 30, 3)];
    assert.deepEqual([fast.length, slow.length], [433, 91]);
    // Motion shows from the first step on, and nothing is hit in the first second.
    // Rapier's numbers have 7 digits.
    for (let frame = 4; frame <= 144; frame++) {
      near(fast[frame][0] - fast[frame - 1][0], speed / 144, speed / 144 / 1000);
      assert.notEqual(fast[frame][2], fast[frame - 1][2]);
    }
    for (const [i, value] of fast.at(-1).entries()) near(value, slow.at(-1)[i], 1e-6);
  });
}

test("the pixi recipe is never drawn on its way back across the screen", async () => {
  const xs = (await drawings("pixi", 144, 3)).map(([x]) => x);
  const stepsBack = xs.slice(1).flatMap((x, frame) => (x < xs[frame] ? [xs[frame] - x] : []));
  assert.equal(stepsBack.length, 1);
  near(stepsBack[0], 340, 2);
});
