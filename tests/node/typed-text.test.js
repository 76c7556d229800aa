// What people type into boxes and attributes, and the words in which it is refused.
import assert from "node:assert/strict";
import { test } from "node:test";
import fc from "fast-check";
import { KEYS, kebab, parseNumber } from "../../build/web/core/settings.js";
import { changedByControl, fromAttributes } from "../../build/web/experiment/attributes.js";
import { explain, explainByLabel } from "../../build/web/experiment/explain.js";
import { Simulation } from "../../build/web/experiment/simulation.js";
import { PARAMS } from "../../build/web/generated/schema.js";
import { plainNumber } from "../../build/web/text/typed-number.js";
import { formatShort } from "../../build/web/view/format.js";
import { SEEDED } from "./seeded.js";

const typed = (text, key) => parseNumber(plainNumber(text, PARAMS[key]));

function refusal(attributes) {
  try {
    new Simulation(fromAttributes(attributes));
  } catch (error) {
    return error;
  }
  assert.fail(`${JSON.stringify(attributes)} ran`);
}

test("a box reads either decimal mark, and grouped digits", () => {
  const cases = [
    ["59,94", "fps", 59.94],
    [",5", "height", 0.5],
    ["0,125", "height", 0.125],
    ["1000,125", "height", 1000.125],
    ["1,234.5", "height", 1234.5],
    ["1.234,5", "height", 1234.5],
    ["1.500", "height", 1.5],
    ["60/1,001e0", "stepHz", undefined],
    ["1,000,000", "bodies", 1e6],
    ["1.000.000", "bodies", 1e6],
    ["1\u202f000\u00a0000", "bodies", 1e6],
    ["1'000", "bodies", 1000],
    ["2,000", "bodies", 2000],
    ["16,667", "dtCapMs", 16.667],
    ["−2 000", "clockJumpMs", -2000],
    ["1,5e−3", "seconds", 0.0015],
    ["1,2,3", "fps", NaN],
    ["12 34", "fps", NaN],
  ];
  for (const [text, key, value] of cases) {
    if (value === undefined) assert.throws(() => typed(text, key), /could mean/, text);
    else assert.equal(typed(text, key), value, text);
  }
  assert.throws(() => typed("1,500", "gravity"), /"1,500" could mean 1500 or 1.5/);
});

test("a number that a page prints is read back as itself or queried, and never misread", () => {
  const anySetting = fc.constantFrom(...KEYS.filter((key) => !PARAMS[key].options));
  const anyValue = anySetting.chain((key) => {
    const { min, max, whole } = PARAMS[key];
    const wholes = fc.bigInt(BigInt(Math.ceil(min)), BigInt(Math.floor(max))).map(Number);
    const reals = fc.double({ min, max, noNaN: true });
    const hasWholes = Math.ceil(min) <= max;
    return fc.tuple(fc.constant(key), whole ? wholes : hasWholes ? fc.oneof(wholes, reals) : reals);
  });
  fc.assert(
    fc.property(anyValue, ([key, value]) => {
      const printed = formatShort(value);
      const meant = Number(printed.replaceAll(",", "").replaceAll("−", "-"));
      try {
        assert.equal(typed(printed, key), meant);
      } catch (error) {
        if (!/could mean/.test(error.message)) throw error;
        assert.match(printed, /^−?\d{1,3},\d{3}$/);
      }
    }),
    SEEDED,
  );
});

test("every setting is refused under its attribute's name, and under its box's label", () => {
  for (const key of KEYS) {
    const error = refusal({ [kebab(key)]: "-1e12" });
    assert.ok(explain(error).startsWith(`${kebab(key)} must be`), explain(error));
    assert.ok(explainByLabel(error).startsWith(`${PARAMS[key].label} must be`), key);
  }
});

test("renaming leaves plain words, options and the user's own text alone", () => {
  const said = (attributes) => explainByLabel(refusal(attributes));
  assert.match(said({ fps: "my stepHz" }), /^Frame rate must be .* not "my stepHz"$/);
  assert.match(said({ scene: "race", bodies: "2" }), /^Bodies must be 1 in this scene,/);
  assert.match(said({ seconds: "86400", fps: "100000" }), /lower Length, the frame rate/);
  assert.match(explain(refusal({ controls: "x" })), /dt-cap-ms, step-hz/);
});

test("a setting that a lane already has starts the next lane", () => {
  const lanesOf = (lanes) => fromAttributes({ lanes }).lanes;
  assert.deepEqual(lanesOf("fps:30, fps:60"), [{ fps: 30 }, { fps: 60 }]);
  assert.deepEqual(lanesOf("label:A, step-hz:30, label:B, stepHz:60; default"), [
    { label: "A", stepHz: 30 },
    { label: "B", stepHz: 60 },
    {},
  ]);
  assert.throws(() => lanesOf("fps:30,".repeat(9)), /1 to 8 lanes, not 9/);
});

test("a control leaves a lane's own value, unless it would then do nothing", () => {
  assert.deepEqual(changedByControl({ lanes: "fps:30; default" }, "fps", 50), { fps: "50" });
  assert.deepEqual(changedByControl({ lanes: "step-hz:30, label:a:b%2C; stepHz:9" }, "stepHz", 5), {
    "step-hz": "5",
    lanes: "label:a:b%2C;default",
  });
});
