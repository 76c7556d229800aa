// Each loop as code to copy. It calls the scene's `update(dt)` and `draw`.
import type { Settings } from "../generated/schema.js";
import { block, constant, type Language, lines, literal, paragraphs } from "./dialect.js";
import type { Axis } from "./integrators.js";

export interface LoopCode {
  /** The lines that bring in the paced loop. */
  library?: string;
  constants: string[];
  code: string;
}

interface Context {
  settings: Settings;
  isC: boolean;
  pauses: boolean;
  /** The statements of one fixed step. */
  step: string;
  /** The call of `draw`, and whether it reads `alpha`. */
  draw: string;
  hasAlpha: boolean;
}

/** Only a loop with fixed steps has anything to draw between them. */
export const presentationOf = ({ loop, presentation }: Settings): Settings["presentation"] =>
  loop === "accumulator" || loop === "paced" ? presentation : "latest";

const SHOWN: Record<Settings["presentation"], (axis: Axis) => string> = {
  latest: (a) => `body.${a}`,
  interpolate: (a) => `previous.${a} + (body.${a} - previous.${a}) * alpha`,
  extrapolate: (a) => `body.${a} + body.v${a} * alpha * STEP`,
};

function drawCall(presentation: Settings["presentation"], axes: Axis[]): string {
  const shown = axes.map(SHOWN[presentation]);
  if (presentation === "latest" || axes.length === 1) return `draw(${shown.join(", ")});`;
  return lines(
    ...axes.map((axis, i) => `const double ${axis} = ${shown[i]};`),
    `draw(${axes.join(", ")});`,
  );
}

const stepLength = ({ stepHz }: Settings): string => constant("STEP", `1.0 / ${stepHz}`, "s");

/** A time in seconds, as a fraction where it has no short decimal. */
function seconds(ms: number): string {
  const [decimal, rate] = [literal(ms / 1000), literal(1000 / ms)];
  return decimal.length > 8 && rate.length < 5 ? `1.0 / ${rate}` : decimal;
}

const SET_HIDDEN = "// Call when the window is hidden or shown.";

function frameFunction({ isC }: Context, ...statements: Parameters<typeof lines>): string {
  const head = "void frame(double now_ms)";
  if (isC) {
    const note = "// Call once a frame, with the time in ms on a clock that never goes back.";
    return lines(note, block(head, ...statements));
  }
  const request = "requestAnimationFrame(frame);";
  return lines(block(head, request, ...statements), request);
}

function skipIfHidden({ isC, pauses }: Context): string | false {
  const inBrowser = "if (document.hidden) return; // Firefox still sends a few frames.";
  return pauses && (isC ? "if (is_hidden) return;" : inBrowser);
}

function perFrame(context: Context): LoopCode {
  const { isC, pauses, step, draw } = context;
  const visibility = paragraphs(
    "static bool is_hidden = false;",
    lines(SET_HIDDEN, block("void set_hidden(bool hidden)", "is_hidden = hidden;")),
  );
  const frame = frameFunction(
    context,
    "(void)now_ms;",
    skipIfHidden(context),
    "// One step a frame, however long it took: a faster screen runs a faster game.",
    step,
    draw,
  );
  return {
    constants: [stepLength(context.settings)],
    code: paragraphs(isC && pauses && visibility, isC ? frame : frame.replace("double now_ms", "")),
  };
}

const PAUSE_IN_BROWSER = `let hiddenAtMs = 0;
let paused = 0; // s since the last frame

document.addEventListener("visibilitychange", () => {
  if (document.hidden) hiddenAtMs = performance.now();
  else paused += (performance.now() - hiddenAtMs) / 1000;
});`;

const PAUSE_IN_C = `static bool is_hidden = false;
static double changed_at_ms = 0;
static double paused = 0; // s since the last frame

${SET_HIDDEN}
void set_hidden(bool hidden, double now_ms) {
  if (is_hidden) paused += (now_ms - changed_at_ms) / 1000;
  is_hidden = hidden;
  changed_at_ms = now_ms;
}`;

/** A loop that measures each frame, and runs `advance` with its length as `elapsed`. */
function measuring(context: Context, advance: string, draw = context.draw, state?: string): string {
  const { isC, pauses } = context;
  const measured = "(now_ms - last_ms) / 1000";
  const elapsed = pauses
    ? lines(
        "// A frame's timestamp can be earlier than the end of the pause.",
        `const double elapsed = fmax(${measured} - paused, 0);`,
      )
    : `const double elapsed = ${measured};`;
  return paragraphs(
    pauses && (isC ? PAUSE_IN_C : PAUSE_IN_BROWSER),
    lines("static double last_ms = -1; // The first frame only starts the clock.", state),
    frameFunction(
      context,
      skipIfHidden(context),
      block("if (last_ms >= 0)", elapsed, advance),
      "last_ms = now_ms;",
      pauses && "paused = 0;",
      draw,
    ),
  );
}

const variable = (context: Context): LoopCode => ({
  constants: [],
  code: measuring(context, "update(elapsed);"),
});

const capped = (context: Context): LoopCode => ({
  constants: [constant("MAX_DT", seconds(context.settings.dtCapMs), "s; the rest is dropped")],
  code: measuring(context, "update(fmin(elapsed, MAX_DT));"),
});

const limit = (value: number | "off"): number | undefined =>
  Number.isFinite(value) ? (value as number) : undefined;

function accumulator(context: Context): LoopCode {
  const { settings, step, draw, hasAlpha } = context;
  const [maxFrameMs, maxSteps] = [limit(settings.maxFrameMs), limit(settings.maxSteps)];
  const constants = [stepLength(settings)];
  if (maxFrameMs) constants.push(constant("MAX_FRAME", seconds(maxFrameMs), "s; more is dropped"));
  if (maxSteps) constants.push(`static const int MAX_STEPS = ${maxSteps}; // in one frame`);
  const advance = lines(
    `accumulator += ${maxFrameMs ? "fmin(elapsed, MAX_FRAME)" : "elapsed"};`,
    block(
      maxSteps
        ? "for (int steps = 0; accumulator >= STEP; steps++)"
        : "while (accumulator >= STEP)",
      "accumulator -= STEP;",
      !!maxSteps && "if (steps >= MAX_STEPS) continue; // Dropped, so that no debt builds up.",
      step,
    ),
  );
  const present = lines(hasAlpha && "const double alpha = accumulator / STEP;", draw);
  const state = "static double accumulator = 0;";
  return { constants, code: measuring(context, advance, present, state) };
}

function pacedInC(context: Context): LoopCode {
  const { settings, pauses, step, draw } = context;
  const maxSteps = limit(settings.maxSteps);
  const start = block(
    "static void start(void)",
    "tsl_paced_config config = tsl_paced_defaults();",
    `config.step_hz = ${settings.stepHz};`,
    `config.max_frame_ms = ${limit(settings.maxFrameMs) ?? "INFINITY"};`,
    !!maxSteps && `config.max_steps = ${maxSteps};`,
    "tsl_paced_init(&loop, config);",
    "is_started = true;",
  );
  const ensureStarted = "if (!is_started) start();";
  const setHidden = block(
    "void set_hidden(bool hidden)",
    ensureStarted,
    "if (hidden) tsl_paced_pause(&loop);",
    "else tsl_paced_resume(&loop);",
  );
  return {
    library: '#include "tsl_paced.h" // Compile with tsl_paced.c. Both are on the Download page.',
    constants: [stepLength(settings)],
    code: paragraphs(
      lines("static tsl_paced loop;", "static bool is_started = false;"),
      start,
      pauses && lines(SET_HIDDEN, setHidden),
      frameFunction(
        context,
        ensureStarted,
        "const tsl_paced_plan plan = tsl_paced_frame(&loop, now_ms);",
        block("for (int i = 0; i < plan.steps; i++)", step),
        draw.replaceAll("alpha", "plan.alpha"),
      ),
    ),
  };
}

function pacedInBrowser(context: Context): LoopCode {
  const { settings, pauses, step, draw, hasAlpha } = context;
  const maxSteps = limit(settings.maxSteps);
  const options = lines(
    `stepHz: ${settings.stepHz},`,
    `maxFrameMs: ${limit(settings.maxFrameMs) ?? "Infinity"},`,
    !!maxSteps && `maxSteps: ${maxSteps},`,
  );
  const call = (name: string, ...members: string[]) =>
    `${block(`${name}(`, options, ...members).replace("( {", "({")});`;
  const library = lines(
    '// With npm, import this from "timestep-lab/loop".',
    `const { ${pauses ? "startLoop" : "createClock"} } = timestepLabLoop;`,
  );
  const code = pauses
    ? lines(
        "// Runs on requestAnimationFrame, and pauses while the tab is hidden.",
        call(
          "startLoop",
          `${block("update()", step)},`,
          `${block(hasAlpha ? "render(alpha)" : "render()", draw)},`,
        ),
      )
    : paragraphs(
        call("const clock = createClock"),
        frameFunction(
          context,
          `const { ${hasAlpha ? "steps, alpha" : "steps"} } = clock.frame(now_ms);`,
          block("for (int i = 0; i < steps; i++)", step),
          draw,
        ),
      );
  return { library, constants: [stepLength(settings)], code };
}

const LOOPS: Record<Settings["loop"], (context: Context) => LoopCode> = {
  "per-frame": perFrame,
  variable,
  capped,
  accumulator,
  paced: (context) => (context.isC ? pacedInC : pacedInBrowser)(context),
};

export function loopCode(settings: Settings, language: Language, axes: Axis[]): LoopCode {
  const isC = language === "c";
  const presentation = presentationOf(settings);
  const remember = isC ? "previous = body;" : "Object.assign(previous, body);";
  return LOOPS[settings.loop]({
    settings,
    isC,
    pauses: settings.whenHidden === "pause",
    step: lines(presentation === "interpolate" && remember, "update(STEP);"),
    draw: drawCall(presentation, axes),
    hasAlpha: presentation !== "latest",
  });
}
