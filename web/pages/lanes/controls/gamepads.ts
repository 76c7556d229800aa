// Real gamepads. They have no events, so they are read in each frame, and each change is sent.
import { type GamepadInput, MOST_GAMEPADS } from "../../../probe/input.js";
import type { Held } from "./held.js";

/** A stick at rest trembles by up to this much, which would be recorded as play without end. */
const TREMBLE = 0.04;

/** Values are kept to a hundredth. */
const STEPS = 100;

function shortened(values: readonly number[]): number[] {
  const rounded = values.map((it) =>
    Math.abs(it) <= TREMBLE ? 0 : Math.round(it * STEPS) / STEPS,
  );
  return rounded.slice(0, rounded.findLastIndex(Boolean) + 1);
}

export class Gamepads {
  /** By index: what was last sent, as text. */
  readonly #sent: string[] = [];

  constructor(private readonly held: Held) {}

  read(): void {
    const [pads, atMs] = [navigator.getGamepads(), performance.now()];
    for (let index = 0; index < MOST_GAMEPADS; index++) {
      const name = `gamepad ${index}`;
      const axes = shortened(pads[index]?.axes ?? []);
      const buttons = shortened(pads[index]?.buttons.map(({ value }) => value) ?? []);
      const atRest: GamepadInput = { type: "gamepad", index, axes: [], buttons: [] };
      const state = `${axes};${buttons}`;
      if (axes.length + buttons.length === 0) {
        this.held.release(name, atMs);
      } else if (!this.held.has(name) || state !== this.#sent[index]) {
        this.#sent[index] = state;
        this.held.hold(name, atRest);
        this.held.send({ ...atRest, axes, buttons }, atMs);
      }
    }
  }
}
