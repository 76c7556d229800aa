// Notices whether the picture changes from frame to frame, and skips the drawing if nobody looks.
import { spy } from "./loading.js";

const PAINTING_2D = [
  "fillRect",
  "strokeRect",
  "clearRect",
  "fill",
  "stroke",
  "drawImage",
  "putImageData",
  "fillText",
  "strokeText",
];
const SHAPING_2D = ["moveTo", "arc", "rect", "translate", "rotate", "setTransform"];
const PAINTING_GL = [
  "drawArrays",
  "drawElements",
  "drawArraysInstanced",
  "drawElementsInstanced",
  "clear",
  "blitFramebuffer",
  "uniformMatrix4fv",
  "uniformMatrix3fv",
  "uniform1f",
  "uniform2f",
  "bufferData",
  "bufferSubData",
];

/** An array's first numbers stand for the rest. In Phaser these are about 400 sprites. */
const LONGEST_LOOK = 16_384;

/** Numbers are compared to one part in this many of a unit. */
const FINEST_STEP = 1024;

let sum = 0;
let lastSum = 0;
let hasMutated = false;

function note(given: ArrayLike<unknown>): void {
  for (let at = 0; at < given.length && at < LONGEST_LOOK; at++) {
    const value = given[at];
    if (typeof value === "number") sum = (Math.imul(sum, 31) + ((value * FINEST_STEP) | 0)) | 0;
    // Some engines hand over their vertices as plain bytes.
    else if (ArrayBuffer.isView(value) && value.byteOffset % 4 === 0)
      note(new Float32Array(value.buffer, value.byteOffset, value.byteLength >> 2));
  }
}

type Context = { canvas: HTMLCanvasElement };

/** Canvases that lack something which the game drew. */
const incomplete = new WeakSet<object>();
let hasReadIncomplete = false;

/** A game that reads back what we skipped, as for collisions by colour, must be run again in full. */
export const needsDrawing = (): boolean => hasReadIncomplete;

function listen(
  kind: { prototype: object } | undefined,
  keys: string[],
  skips: (context: Context) => boolean,
): void {
  const methods = (kind?.prototype ?? {}) as Record<string, (...given: unknown[]) => unknown>;
  for (const key of keys.filter((it) => it in methods)) {
    const real = methods[key] as (...given: unknown[]) => unknown;
    methods[key] = function (this: Context, ...given) {
      note(given);
      const isSkipped = skips(this);
      if (isSkipped || incomplete.has(given[0] as object)) incomplete.add(this.canvas);
      return isSkipped ? undefined : real.apply(this, given);
    };
  }
}

export function watchDrawing(draws: boolean): void {
  const onRead = ({ canvas }: Context) => {
    hasReadIncomplete ||= incomplete.has(canvas);
  };
  // Engines measure fonts and levels on canvases outside the page, so those are always drawn.
  const isOnShow = ({ canvas }: Context) => !draws && canvas.isConnected;
  listen(CanvasRenderingContext2D, PAINTING_2D, isOnShow);
  listen(CanvasRenderingContext2D, SHAPING_2D, () => false);
  spy(CanvasRenderingContext2D.prototype, "getImageData", onRead);
  for (const kind of [globalThis.WebGLRenderingContext, globalThis.WebGL2RenderingContext]) {
    listen(kind, PAINTING_GL, () => !draws);
    spy(kind?.prototype, "readPixels", onRead);
  }
  new MutationObserver(() => {
    hasMutated = true;
  }).observe(document, { subtree: true, attributes: true, childList: true });
}

/** Call it once after each frame. */
export function hasPictureChanged(): boolean {
  const hasChanged = hasMutated || (sum !== 0 && sum !== lastSum);
  [lastSum, sum, hasMutated] = [sum || lastSum, 0, false];
  return hasChanged;
}
