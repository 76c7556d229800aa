// A lane's JavaScript inside a whole web page, which draws the scene and needs no other file.
import { sharedCore } from "../core/wasm.js";
import { LOOP_SCRIPT } from "../generated/loop-script.js";
import { PARAMS, SCENE_HELP, SCENES, type Settings } from "../generated/schema.js";
import { WRITERS } from "../generated/writers.js";
import { block, lines, paragraphs } from "./dialect.js";
import { loopProgram } from "./program.js";
import type { SceneCode } from "./scene.js";

const BRUSHES = `const canvas = document.querySelector("canvas");
const pen = canvas.getContext("2d");
const MARGIN = 20;
const place = (value, from, to, size) =>
  MARGIN + ((value - from) / (to - from)) * (size - 2 * MARGIN);
const toX = (x) => place(x, VIEW.left, VIEW.right, canvas.width);
const toY = (y) => place(y, VIEW.top, VIEW.bottom, canvas.height);

function box(left, right, bottom, top) {
  pen.strokeStyle = "gray";
  pen.strokeRect(toX(left), toY(top), toX(right) - toX(left), toY(bottom) - toY(top));
}

function dot(x, y) {
  pen.fillStyle = "#e0620d";
  pen.beginPath();
  pen.arc(toX(x), toY(y), 9, 0, 2 * Math.PI);
  pen.fill();
}`;

function drawing({ axes, picture: { view, marks } }: SceneCode, unit: string): string {
  const sides = Object.entries(view).map(([side, at]) => `${side}: ${+at.toPrecision(6)}`);
  const position = axes.map((axis) => `${axis} = \${${axis}.toFixed(2)} ${unit}`).join(", ");
  return paragraphs(
    lines("// The rest only draws.", `const VIEW = { ${sides.join(", ")} };`, BRUSHES),
    block(
      `function draw(${axes.join(", ")})`,
      "pen.clearRect(0, 0, canvas.width, canvas.height);",
      ...marks,
      `document.querySelector("#position").textContent = \`${position}\`;`,
    ),
  );
}

/** The lane's code is a module, which waits for the page, so the long library can come last. */
const PACED_LOOP = `<!-- timestep-lab-loop.js, from Timestep Lab, under the MIT licence. -->
<script>${LOOP_SCRIPT.trim()}</script>`;

export function loopPage(settings: Settings): string {
  const scene = WRITERS[settings.scene](settings, sharedCore().landmarks(settings));
  const title = `${PARAMS.scene.options?.[settings.scene]}: ${PARAMS.loop.options?.[settings.loop]}`;
  return `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark">
<title>${title}</title>
<body style="font-family: system-ui, sans-serif">
<p>${SCENE_HELP[settings.scene]}${scene.hasKeys ? " Play it with the arrow keys and space." : ""}</p>
<canvas width="720" height="380" style="max-width: 100%"></canvas>
<p><button onclick="location.reload()">Start again</button> <span id="position"></span></p>

<script type="module">
${loopProgram(settings, "js")}
${drawing(scene, SCENES[settings.scene].unit)}
</script>
${settings.loop === "paced" ? `\n${PACED_LOOP}\n` : ""}`;
}
