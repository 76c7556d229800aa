// A lane's audio clock keeps game time, since a rhythm game takes its dt from it. The speakers keep
// real time, so each time that the game sets a sound for is moved onto their clock.
import type { Patches } from "../../time/patches.js";
import { patchAudioClock } from "./real-clocks.js";

/** A sound is played up to this late, in seconds. One steady delay keeps a tune's beat even. */
const LONGEST_DELAY = 0.08;

/** By method: which of its arguments is a time. */
const SOURCE_TIMES = { start: 0, stop: 0 };
const PARAM_TIMES = {
  setValueAtTime: 1,
  linearRampToValueAtTime: 1,
  exponentialRampToValueAtTime: 1,
  setTargetAtTime: 1,
  setValueCurveAtTime: 1,
  cancelScheduledValues: 0,
  cancelAndHoldAtTime: 0,
};

const realClock = Object.getOwnPropertyDescriptor(BaseAudioContext.prototype, "currentTime")?.get;

/** What turns a context's game time into its real time. */
const offsets = new WeakMap<AudioContext, number>();

function realTimeOf(seconds: number, context: AudioContext): number {
  const gap = realClock?.call(context) - context.currentTime;
  const delay = (offsets.get(context) ?? NaN) - gap;
  if (!(delay >= 0 && delay <= LONGEST_DELAY)) offsets.set(context, gap + LONGEST_DELAY / 4);
  return Math.max(0, seconds + (offsets.get(context) as number));
}

/** An AudioParam does not know its context, so that is noted when the game takes it from its node. */
function noteContextsOfParams(patches: Patches): WeakMap<object, BaseAudioContext> {
  const contexts = new WeakMap<object, BaseAudioContext>();
  for (const name of Object.getOwnPropertyNames(globalThis).filter((it) => it.endsWith("Node"))) {
    const { prototype } = Reflect.get(globalThis, name);
    if (!(prototype instanceof AudioNode)) continue;
    const properties = Object.getOwnPropertyDescriptors(prototype as object);
    for (const [key, { get, set }] of Object.entries<PropertyDescriptor>(properties)) {
      if (!get || set) continue;
      patches.define(prototype, key, {
        get(this: AudioNode) {
          const value = get.call(this);
          if (value instanceof AudioParam) contexts.set(value, this.context);
          return value;
        },
      });
    }
  }
  return contexts;
}

export function keepAudioInGameTime(patches: Patches): void {
  patchAudioClock(patches);
  const contexts = noteContextsOfParams(patches);
  for (const [{ prototype }, times] of [
    [AudioScheduledSourceNode, SOURCE_TIMES],
    [AudioBufferSourceNode, { start: 0 }],
    [AudioParam, PARAM_TIMES],
  ] as const) {
    for (const [key, at] of Object.entries(times).filter(([it]) => it in prototype)) {
      const real = Reflect.get(prototype, key);
      patches.set(prototype, key, function (this: AudioNode, ...given: number[]) {
        const [context, seconds = 0] = [contexts.get(this) ?? this.context, given[at]];
        // Zero means at once, and an offline context has only its own clock.
        if (seconds > 0 && context instanceof AudioContext)
          given[at] = realTimeOf(seconds, context);
        return Reflect.apply(real, this, given);
      });
    }
  }
}
