// Gamepads as the game sees them. A real one would reach each lane at another game time.
import { type GamepadInput, MOST_GAMEPADS } from "../../input.js";

/** The standard layout has this many. */
const [AXES, BUTTONS] = [4, 17];

/** How far in a trigger counts as pressed. Browsers use about 30 parts in 255. */
const PRESSED_FROM = 0.12;

const pads = new Array<Gamepad | null>(MOST_GAMEPADS).fill(null);

const padded = (values: number[], least: number) =>
  Array.from({ length: Math.max(least, values.length) }, (_, at) => values[at] ?? 0);

/** As in a browser, a gamepad is connected when it is first used. */
export function sendGamepad({ index, axes, buttons }: GamepadInput): void {
  const isNew = !pads[index];
  // A game may keep the object that it was first given, so that one is brought up to date.
  const gamepad = Object.assign(pads[index] ?? {}, {
    id: "Gamepad (STANDARD GAMEPAD)",
    index,
    connected: true,
    mapping: "standard",
    timestamp: performance.now(),
    axes: padded(axes, AXES),
    buttons: padded(buttons, BUTTONS).map((value) => ({
      value,
      pressed: value >= PRESSED_FROM,
      touched: value > 0,
    })),
  }) as unknown as Gamepad;
  pads[index] = gamepad;
  if (isNew) dispatchEvent(Object.assign(new Event("gamepadconnected"), { gamepad }));
}

// Each call gives copies, so that a game can compare this frame's buttons with the last one's.
Navigator.prototype.getGamepads = () => pads.map((pad) => pad && { ...pad });
for (const type of ["gamepadconnected", "gamepaddisconnected"])
  addEventListener(type, (event) => event.isTrusted && event.stopImmediatePropagation(), true);
