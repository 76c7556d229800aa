// A lane as a program to copy: its scene, its loop and its presentation, for one body.
import { type Landmarks, sharedCore } from "../core/wasm.js";
import type { Settings } from "../generated/schema.js";
import { WRITERS } from "../generated/writers.js";
import {
  block,
  type Language,
  lines,
  literal,
  paragraphs,
  standardHeaders,
  toC,
  toJavaScript,
} from "./dialect.js";
import { loopCode, presentationOf } from "./loops.js";
import type { SceneCode } from "./scene.js";

export type { Language };

const KEYS: Record<Language, string> = {
  c: `// Set these from your input handling. Set tapped as jump goes down, and a step will clear it.
struct {
  bool left, right, jump, tapped;
} keys;`,
  js: `const keys = { left: false, right: false, jump: false, tapped: false };
const BINDINGS = { ArrowLeft: "left", ArrowRight: "right", ArrowUp: "jump", Space: "jump" };
for (const type of ["keydown", "keyup"]) {
  document.addEventListener(type, (event) => {
    if (!(event.code in BINDINGS)) return;
    event.preventDefault();
    keys[BINDINGS[event.code]] = type === "keydown";
    // A tap may be over before the next step, so it is kept until then.
    if (type === "keydown" && BINDINGS[event.code] === "jump") keys.tapped = true;
  });
}`,
};

/** The fields of `body`, with their values at the start. */
type Body = [field: string, value: number][];

function bodyAtStart({ axes, lacksVelocity }: SceneCode, start: Landmarks): Body {
  const along = (prefix: string, ...values: number[]): Body =>
    axes.map((axis, index) => [prefix + axis, values[index] as number]);
  const velocity = lacksVelocity ? [] : along("v", start.startVx, start.startVy);
  return [...along("", start.startX, start.startY), ...velocity];
}

const LONGEST_LINE = 100;

/** On one line if that fits, or else with a line for each field. */
function initialised(head: string, fields: string[], padding = ""): string {
  const line = `${head} {${padding}${fields.join(", ")}${padding}};`;
  return line.length <= LONGEST_LINE ? line : `${block(head, ...fields.map((it) => `${it},`))};`;
}

function bodyInC(body: Body, hasPrevious: boolean): string {
  const start = body.map(([field, value]) => `.${field} = ${literal(value)}`);
  return paragraphs(
    lines("typedef struct {", `  double ${body.map(([field]) => field).join(", ")};`, "} Body;"),
    lines(
      initialised("static Body body =", start),
      hasPrevious && initialised("static Body previous =", start),
    ),
  );
}

function bodyInJavaScript(body: Body, hasPrevious: boolean): string {
  const start = body.map(([field, value]) => `${field}: ${literal(value)}`);
  return lines(
    initialised("const body =", start, " "),
    hasPrevious && "const previous = { ...body };",
  );
}

/**
 * Both call `draw` with the position to show. The JavaScript starts itself, and page.ts gives it
 * a `draw`. The C has neither that nor `main`: its host calls `frame`, and `set_hidden` if the
 * lane pauses.
 */
export function loopProgram(settings: Settings, language: Language): string {
  const isC = language === "c";
  const landmarks = sharedCore().landmarks(settings);
  const scene = WRITERS[settings.scene](settings, landmarks);
  const { axes } = scene;
  const loop = loopCode(settings, language, axes);
  const source = paragraphs(
    isC && `void draw(${axes.map((axis) => `double ${axis}`).join(", ")}); // Yours to write.`,
    lines(...scene.constants, ...loop.constants),
    (isC ? bodyInC : bodyInJavaScript)(
      bodyAtStart(scene, landmarks),
      presentationOf(settings) === "interpolate",
    ),
    scene.hasKeys && KEYS[language],
    scene.code,
    loop.code,
  );
  return isC
    ? `${paragraphs(standardHeaders(source), loop.library, toC(source))}\n`
    : `${paragraphs(loop.library, toJavaScript(source))}\n`;
}
