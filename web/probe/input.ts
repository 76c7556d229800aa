// What a player does, and when, in game time. Every display gets the same.
import { InputError, quote } from "../core/errors.js";
import { KEYS, keyCodeFor } from "./keys.js";

export interface KeyInput {
  type: "keydown" | "keyup";
  code: string;
  key?: string;
  keyCode?: number;
}

/** A place in the game's window, as shares of it from 0 to 1. */
interface Aimed {
  x: number;
  y: number;
  /** `x` and `y` are shares of the game's canvas instead, wherever that is. */
  onCanvas?: boolean;
}

export interface PointerInput extends Aimed {
  type: "pointerdown" | "pointermove" | "pointerup";
  isTouch?: boolean;
  /** Tells apart the fingers that are down together. Default: 0. */
  finger?: number;
  /** As in a MouseEvent: 2 is the right one. Default: 0. */
  button?: number;
  /** How far a locked pointer moved, in px. Default: the distance from its last place. */
  movementX?: number;
  movementY?: number;
}

export interface WheelInput extends Aimed {
  type: "wheel";
  /** In px. */
  deltaX: number;
  deltaY: number;
}

/** A gamepad's whole state, in the order of the Gamepad API. Zeros at a list's end are left out. */
export interface GamepadInput {
  type: "gamepad";
  index: number;
  axes: number[];
  buttons: number[];
}

export type Input =
  | KeyInput
  | PointerInput
  | WheelInput
  | GamepadInput
  /** "button" presses the page's likeliest button, such as Start or Play again. */
  | { type: "button" | "hide" | "show" }
  | { type: "hitch"; lengthMs: number };

/** `ms` is from the start of the game. */
export type InputEvent = { ms: number } & Input;

export type WindowSize = { width: number; height: number };

/** The window that a game is played in, in CSS px, and the largest that it may ask for. */
export const USUAL_WINDOW: WindowSize = { width: 960, height: 720 };
export const LARGEST_WINDOW: WindowSize = { width: 2560, height: 1600 };

export interface Recording {
  version: 1;
  seconds: number;
  /** The window that it was recorded in. Default: the usual one. */
  window?: WindowSize;
  events: InputEvent[];
}

/** Browsers have room for four gamepads. */
export const MOST_GAMEPADS = 4;

/** An hour of a mouse and a stick that never rest, on a 240 Hz screen, is 1.3 million events. */
const MOST_EVENTS = 2_000_000;

const USUAL_KEYS = ["ArrowRight", "ArrowUp", "ArrowLeft", "Space", "ArrowDown"];

/** These pause or mute a game more often than they play it. */
const UNPLAYFUL = ["Escape", "KeyP", "KeyM", "Tab", "Backspace", "AltLeft", "Enter"];

/** Menus put their buttons down the middle. */
const CLICKS = [0.5, 0.6, 0.7, 0.4, 0.5, 0.8];

/** No multiple of any display's frame, so that no press falls on a frame's edge. */
const BEAT_MS = 401;

export function keysIn(names: string[]): string[] {
  return names.map((name) => {
    const code = keyCodeFor(name.trim() || name);
    if (code) return code;
    throw new InputError(
      `${quote(name)} is not a key; write keys as a, 1, Space, Enter or ArrowLeft`,
    );
  });
}

export const usualKeysAnd = (named: Iterable<string>): string[] =>
  [...new Set([...USUAL_KEYS, ...named])].filter((code) => !UNPLAYFUL.includes(code));

/**
 * Holds each key in turn for two beats, so that two are always down. It also
 * clicks, sweeps the pointer, and presses Enter and buttons, which starts most games, and starts
 * them again after game over.
 */
export function play(keys: string[], seconds: number, isTouch = false): InputEvent[] {
  const events: InputEvent[] = [];
  const press = (ms: number, code: string, heldMs: number) =>
    events.push({ ms, type: "keydown", code }, { ms: ms + heldMs, type: "keyup", code });
  const sweep = (ms: number) => ({
    x: 0.5 + 0.4 * Math.sin(ms / 470),
    y: 0.55 + 0.25 * Math.sin(ms / 730),
  });
  for (let beat = 0, ms = BEAT_MS / 2; ms < 1000 * seconds; beat++, ms += BEAT_MS) {
    // A long list of keys would otherwise leave the usual ones idle for seconds on end.
    for (let at = beat % USUAL_KEYS.length; at < keys.length; at += USUAL_KEYS.length) {
      if (at < USUAL_KEYS.length || (beat / USUAL_KEYS.length + at) % 2 < 1)
        press(ms + 7, keys[at] as string, 1.7 * BEAT_MS);
    }

    if (beat % 5 === 0) events.push({ ms, type: "button" });
    if (beat % 10 === 1) press(ms, "Enter", 90);
    const at = {
      x: 0.5,
      y: CLICKS[(beat >> 1) % CLICKS.length] as number,
      onCanvas: true,
      isTouch,
    };
    if (beat % 2 === 0)
      events.push(
        { ms: ms + 3, type: "pointerdown", ...at },
        { ms: ms + 140, type: "pointerup", ...at },
      );
    for (let moveMs = ms + 150; moveMs < ms + BEAT_MS; moveMs += 53) {
      events.push({ ms: moveMs, type: "pointermove", ...sweep(moveMs), onCanvas: true });
    }
  }
  return events.sort((a, b) => a.ms - b.ms);
}

function isEvent(json: unknown): boolean {
  const event = (json ?? {}) as Record<string, unknown>;
  const has = (...keys: string[]) => keys.every((key) => Number.isFinite(event[key]));
  const mayHave = (...keys: string[]) => keys.every((key) => event[key] === undefined || has(key));
  const isList = (list: unknown) => Array.isArray(list) && list.every(Number.isFinite);
  if (!has("ms")) return false;
  switch (event.type) {
    case "keydown":
    case "keyup":
      return KEYS.has(event.code as string) || typeof event.key === "string";
    case "pointerdown":
    case "pointermove":
    case "pointerup":
      return has("x", "y") && mayHave("finger", "button", "movementX", "movementY");
    case "wheel":
      return has("x", "y", "deltaX", "deltaY");
    case "gamepad": {
      const index = event.index as number;
      const isSlot = Number.isInteger(index) && index >= 0 && index < MOST_GAMEPADS;
      return isSlot && isList(event.axes) && isList(event.buttons);
    }
    case "hitch":
      return has("lengthMs") && Number(event.lengthMs) >= 0;
    default:
      return /^(button|hide|show)$/.test(String(event.type));
  }
}

/** Checks a recording that was read from JSON, and puts its events in order. */
export function readRecording(json: unknown): Recording {
  const { version, seconds, window = USUAL_WINDOW, events } = (json ?? {}) as Partial<Recording>;
  if (version !== 1 || !Array.isArray(events) || typeof seconds !== "number") {
    throw new InputError(
      'input must be like { "version": 1, "seconds": 5, "events": [] }, as watch saves it',
    );
  }
  for (const side of ["width", "height"] as const) {
    const [px, most] = [window?.[side], LARGEST_WINDOW[side]];
    if (!Number.isInteger(px) || px < 1 || px > most)
      throw new InputError(`the input's window needs a whole ${side} from 1 to ${most}`);
  }
  if (events.length > MOST_EVENTS) throw new InputError(`input has over ${MOST_EVENTS} events`);
  const bad = events.findIndex((it) => !isEvent(it));
  if (bad >= 0)
    throw new InputError(
      `event ${bad + 1} of the input is not a key, pointer, wheel or gamepad event with a time in ms: ${quote(JSON.stringify(events[bad]))}`,
    );
  return { version, seconds, window, events: events.toSorted((a, b) => a.ms - b.ms) };
}
