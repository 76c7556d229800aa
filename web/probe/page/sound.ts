// Only one lane has sound, and that one is quiet while it is paused or catching up.
import type { Patches } from "../../time/patches.js";
import { keepAudioInGameTime } from "./audio-clock.js";
import { spy } from "./loading.js";
import { isLane } from "./real.js";
import { patchAudioClock } from "./real-clocks.js";

let isAudible = false;

/** All that an audio context plays goes through one of these on its way to the speakers. */
const volumes = new Map<BaseAudioContext, GainNode>();

/** The game reads and sets a `muted` of its own, so its mute button cannot make a quiet lane loud. */
const mutedByGame = new WeakMap<HTMLMediaElement, boolean>();
const playing = new Set<HTMLMediaElement>();
const realMuted = Object.getOwnPropertyDescriptor(HTMLMediaElement.prototype, "muted");

const isMutedByGame = (media: HTMLMediaElement) => mutedByGame.get(media) ?? media.defaultMuted;
const hush = (media: HTMLMediaElement) =>
  realMuted?.set?.call(media, !isAudible || isMutedByGame(media));

export function setAudible(isOn: boolean): void {
  isAudible = isOn;
  for (const { gain } of volumes.values()) gain.value = Number(isOn);
  for (const media of playing) hush(media);
}

function onPlay(media: HTMLMediaElement, started?: Promise<void>): void {
  started?.catch(() => {});
  hush(media);
  if (playing.has(media)) return;
  playing.add(media);
  media.addEventListener("ended", () => playing.delete(media), { once: true });
}

function controlMedia(patches: Patches): void {
  patches.define(HTMLMediaElement.prototype, "muted", {
    get(this: HTMLMediaElement) {
      return isMutedByGame(this);
    },
    set(this: HTMLMediaElement, isMuted: unknown) {
      mutedByGame.set(this, Boolean(isMuted));
      hush(this);
    },
  });
  spy(HTMLMediaElement.prototype, "play", onPlay);
  // An element with `autoplay` starts without that call.
  addEventListener(
    "play",
    ({ target }) => target instanceof HTMLMediaElement && onPlay(target),
    true,
  );
}

function controlWebAudio(patches: Patches): void {
  const { connect, disconnect } = AudioNode.prototype;
  const volumeOf = ({ context }: AudioNode) => {
    if (!volumes.has(context)) {
      volumes.set(context, new GainNode(context, { gain: Number(isAudible) }));
      Reflect.apply(connect, volumes.get(context), [context.destination]);
    }
    return volumes.get(context);
  };
  // An offline context renders a sound into a buffer, and nobody hears that.
  const isSpeaker = (it: unknown): it is AudioNode =>
    it instanceof AudioDestinationNode && it.context instanceof AudioContext;
  for (const [key, real] of Object.entries({ connect, disconnect })) {
    patches.set(AudioNode.prototype, key, function (this: AudioNode, ...given: unknown[]) {
      const [to, ...rest] = given;
      if (!isSpeaker(to)) return Reflect.apply(real, this, given);
      return Reflect.apply(real, this, [volumeOf(to), ...rest]) && to;
    });
  }
}

/** The page is quiet until `setAudible`. */
export function controlSound(patches: Patches, hasSound: boolean): void {
  controlMedia(patches);
  controlWebAudio(patches);
  if (isLane) keepAudioInGameTime(patches);
  else patchAudioClock(patches);
  if (!hasSound && globalThis.SpeechSynthesis)
    patches.set(SpeechSynthesis.prototype, "speak", () => {});
}
