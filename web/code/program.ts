// A lane as a program to copy: its scene, its loop and its presentation, for one body.
import type { Settings } from "../generated/schema.js";
import { WRITERS } from "../generated/writers.js";
import {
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
  c: `// Set these from your input handling.
struct {
  bool left, right, jump;
} keys;`,
  js: `const keys = { left: false, right: false, jump: false };
const BINDINGS = { ArrowLeft: "left", ArrowRight: "right", ArrowUp: "jump", Space: "jump" };
for (const type of ["keydown", "keyup"]) {
  document.addEventListener(type, (event) => {
    if (event.code in BINDINGS) keys[BINDINGS[event.code]] = type === "keydown";
  });
}`,
};

function bodyInC(body: SceneCode["body"], hasPrevious: boolean): string {
  const start = Object.entries(body).map(([field, value]) => `.${field} = ${literal(value)}`);
  return paragraphs(
    lines("typedef struct {", `  double ${Object.keys(body).join(", ")};`, "} Body;"),
    lines(
      `static Body body = {${start.join(", ")}};`,
      hasPrevious && `static Body previous = {${start.join(", ")}};`,
    ),
  );
}

function bodyInJavaScript(body: SceneCode["body"], hasPrevious: boolean): string {
  const start = Object.entries(body).map(([field, value]) => `${field}: ${literal(value)}`);
  return lines(
    `const body = { ${start.join(", ")} };`,
    hasPrevious && "const previous = { ...body };",
  );
}

/**
 * The user supplies `draw`, which gets the position to show. The JavaScript starts itself. The C
 * has no `main`: its host calls `frame`, and `set_hidden` if the lane pauses.
 */
export function loopProgram(settings: Settings, language: Language): string {
  const isC = language === "c";
  const scene = WRITERS[settings.scene](settings);
  const axes = (["x", "y"] as const).filter((axis) => axis in scene.body);
  const loop = loopCode(settings, language, axes);
  const source = paragraphs(
    isC
      ? `void draw(${axes.map((axis) => `double ${axis}`).join(", ")}); // Yours to write.`
      : `// Yours to write: draw(${axes.join(", ")}).`,
    lines(...scene.constants, ...loop.constants),
    (isC ? bodyInC : bodyInJavaScript)(scene.body, presentationOf(settings) === "interpolate"),
    scene.hasKeys && KEYS[language],
    scene.code,
    loop.code,
  );
  return isC
    ? `${paragraphs(standardHeaders(source), loop.library, toC(source))}\n`
    : `${paragraphs(loop.library, toJavaScript(source))}\n`;
}
