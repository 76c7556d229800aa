// Only one lane has sound, and that one is quiet while it is paused or catching up.
import type { Patches } from "../../time/patches.js";
import { spy } from "./loading.js";

let isAudible = false;

/** All that a context plays goes through one of these on its way to the speakers. */
const volumes = new Map<BaseAudioContext, GainNode>();

/** Media elements that are playing, and that the game has not muted itself. */
const playing = new Set<HTMLMediaElement>();

export function setAudible(isOn: boolean): void {
  isAudible = isOn;
  for (const { gain } of volumes.values()) gain.value = Number(isOn);
  for (const media of playing) media.muted = !isOn;
}

function hush(media: HTMLMediaElement, started?: Promise<void>): void {
  started?.catch(() => {});
  if (media.muted) return;
  playing.add(media);
  media.muted = !isAudible;
  const release = () => playing.delete(media) && Object.assign(media, { muted: false });
  media.addEventListener("ended", release, { once: true });
}

export function controlSound(patches: Patches, hasSound: boolean): void {
  spy(HTMLMediaElement.prototype, "play", hush);
  // An element with `autoplay` starts without that call.
  addEventListener(
    "play",
    ({ target }) => target instanceof HTMLMediaElement && hush(target),
    true,
  );
  const { connect } = AudioNode.prototype;
  const volumeOf = ({ context }: AudioNode) => {
    if (!volumes.has(context)) {
      volumes.set(context, new GainNode(context, { gain: Number(isAudible) }));
      Reflect.apply(connect, volumes.get(context), [context.destination]);
    }
    return volumes.get(context);
  };
  patches.set(AudioNode.prototype, "connect", function (this: AudioNode, ...given: [AudioNode]) {
    const [to, ...rest] = given;
    // An offline context renders a sound into a buffer, and nobody hears that.
    const isSpeaker = to instanceof AudioDestinationNode && to.context instanceof AudioContext;
    if (!isSpeaker) return Reflect.apply(connect, this, given);
    if (hasSound) Reflect.apply(connect, this, [volumeOf(to), ...rest]);
    return to;
  });
}
