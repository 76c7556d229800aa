// What a writer or a reader is told after a slip, and the slips that are understood.
import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import { blog, FOLDER, inEachEngine, SCRIPT, typeInto } from "./hosts.js";
import { until } from "./waiting.js";

let server;
before(async () => {
  server = await blog();
});
after(() => server.close());

const tag = (attributes) => `<timestep-lab id="lab" paused ${attributes}></timestep-lab>`;
const alertIn = (page) => page.$eval("timestep-lab >>> [role=alert]", (it) => it.textContent);
const refusalIn = (page, box) => page.$eval(box, (it) => it.validationMessage);
const labelsIn = (page) => page.evaluate(() => lab.results.map(({ label }) => label));

inEachEngine((visit) => {
  test("an attribute, a lane and an iframe's query are refused by the name typed", async (t) => {
    const page = await visit(t, server.publish(tag('step-hz="0"'), SCRIPT));
    assert.match(await alertIn(page), /: step-hz must be a number from 1 to/);
    for (const name of ["dt-cap-ms", "dtCapMs"]) {
      await page.goto(server.publish(tag(`lanes="${name}:0"`), SCRIPT));
      assert.ok((await alertIn(page)).includes(`: ${name} must be`));
    }
    await page.goto(`${server.url}${FOLDER}embed.html?max-frame-ms=0`);
    assert.match(await alertIn(page), /: max-frame-ms must be/);
  });

  test("a box is refused by its label, and reads numbers as people write them", async (t) => {
    const figure = tag('scene="swarm" loop="capped" controls="dt-cap-ms fps bodies"');
    const page = await visit(t, server.publish(figure, SCRIPT));
    const box = (label) => `#lab >>> [aria-label="${label}"]`;
    await typeInto(page, box("Frame rate"), "59,94");
    await typeInto(page, box("Bodies"), "1,000,000");
    await typeInto(page, box("dt cap"), "0");
    assert.match(await refusalIn(page, box("dt cap")), /^dt cap must be a number from 0.01/);
    await typeInto(page, box("Frame rate"), "1,500");
    assert.match(await refusalIn(page, box("Frame rate")), /could mean 1500 or 1.5/);
    const set = await page.evaluate(() => ["fps", "bodies"].map((it) => lab.getAttribute(it)));
    assert.deepEqual(set, ["59.94", "1000000"]);
  });

  test("so are the playground's boxes and its sweep's", async (t) => {
    const page = await visit(t, `${server.url}${FOLDER}index.html#v=1&loop=capped`);
    const cap = 'main input[aria-label="dt cap"]';
    await typeInto(page, cap, "0");
    assert.match(await refusalIn(page, cap), /^dt cap must be/);
    await typeInto(page, cap, "12,5");
    await until(page, () => location.hash.includes("dt-cap-ms=12.5"));

    await page.$$eval(".tool", (all) => {
      window.sweep = all.find((it) => it.textContent.startsWith("Sweep"));
      sweep.open = true;
    });
    await until(page, () => sweep.querySelector("select"));
    await page.evaluate(() => {
      sweep.querySelector("select").value = "dtCapMs";
      sweep.querySelector("input").value = "0,001";
      [...sweep.querySelectorAll("button")].find((it) => /^Run/.test(it.textContent)).click();
    });
    const said = await until(page, () => sweep.querySelector(".problem").textContent);
    assert.match(await said.jsonValue(), /^dt cap must be .* not 0.001$/);
  });

  test("lanes separated by commas all run", async (t) => {
    const page = await visit(t, server.publish(tag('lanes="fps:30, fps:60"'), SCRIPT));
    assert.deepEqual(await labelsIn(page), ["30 fps", "60 fps"]);
  });

  test("the manual's way of listening hears an error in the first attributes", async (t) => {
    server.files["/listen.js"] = `await customElements.whenDefined("timestep-lab");
      window.heard = [];
      lab.addEventListener("error", ({ detail }) => heard.push(detail.message));`;
    const body = `${tag('fps="0"')}<script type="module" src="/listen.js"></script>`;
    const page = await visit(t, "about:blank");
    for (const head of [SCRIPT, SCRIPT.replace(" defer", "")]) {
      await page.goto(server.publish(body, head));
      await until(page, () => window.heard?.length > 0);
      const [heard, error] = await page.evaluate(() => [heard, lab.error]);
      assert.match(error, /^fps must be/);
      assert.deepEqual(heard, [error]);
    }
    const mended = await page.evaluate(async () => {
      lab.setAttribute("fps", "-1");
      const failed = lab.error;
      lab.setAttribute("fps", "30");
      for (const _ of [1, 2, 3]) await new Promise(requestAnimationFrame);
      return [Boolean(failed), lab.error, heard.length];
    });
    assert.deepEqual(mended, [true, null, 1]);
  });
});
