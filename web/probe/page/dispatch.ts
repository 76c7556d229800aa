// Turns one recorded input into the events that a browser would send for it.
import type { InputEvent } from "../input.js";
import { KEYS } from "../keys.js";

const BUBBLING = { bubbles: true, cancelable: true, composed: true, view: window };
const STARTS = /start|play|begin|new game|again|retry|continue|\bgo\b|easy|1 player|single/i;
const STOPS =
  /pause|stop|quit|exit|mute|sound|music|share|tweet|full.?screen|setting|option|help|about|credit|reset|menu/i;

let isHidden = false;
let pointer = { x: 0, y: 0, isDown: false };
let buttonsPressed = 0;
const heldKeys = new Set<string>();

export const isPageHidden = (): boolean => isHidden;

const area = (element: Element) => element.clientWidth * element.clientHeight;
const largestCanvas = () =>
  [...document.querySelectorAll("canvas")].sort((a, b) => area(b) - area(a))[0];

function sendKey(event: Extract<InputEvent, { code: string }>): void {
  const [usualKey = "", usualKeyCode = 0] = KEYS.get(event.code) ?? [];
  const { key = usualKey, keyCode = usualKeyCode } = event;
  const repeat = event.type === "keydown" && heldKeys.has(event.code);
  heldKeys[event.type === "keydown" ? "add" : "delete"](event.code);
  const shiftKey = heldKeys.has("ShiftLeft") || heldKeys.has("ShiftRight");
  const focused = document.activeElement;
  const target =
    (focused !== document.body && focused) || largestCanvas() || document.body || document;
  const send = (type: string, number: number, charCode = 0) =>
    target.dispatchEvent(
      new KeyboardEvent(type, {
        ...BUBBLING,
        code: event.code,
        key,
        keyCode: number,
        which: number,
        charCode,
        repeat,
        shiftKey,
      }),
    );
  const typed = key === "Enter" ? 13 : key.length === 1 ? key.charCodeAt(0) : 0;
  if (send(event.type, keyCode) && event.type === "keydown" && typed)
    send("keypress", typed, typed);
}

function sendTouch(target: Element, phase: string, at: MouseEventInit): void {
  const touches = [{ identifier: 0, target, ...at, pageX: at.clientX, pageY: at.clientY }];
  const down = phase === "up" ? [] : touches;
  const event = new Event({ down: "touchstart", move: "touchmove" }[phase] ?? "touchend", BUBBLING);
  target.dispatchEvent(
    Object.assign(event, { touches: down, targetTouches: down, changedTouches: touches }),
  );
}

function sendPointer(event: Extract<InputEvent, { x: number }>): void {
  const canvas = event.onCanvas ? largestCanvas() : undefined;
  const box =
    canvas && area(canvas) > 0
      ? canvas.getBoundingClientRect()
      : new DOMRect(0, 0, innerWidth, innerHeight);
  const [x, y] = [box.x + event.x * box.width, box.y + event.y * box.height];
  const phase = event.type.replace("pointer", "");
  const target = document.elementFromPoint(x, y) ?? canvas ?? document.documentElement;
  const isDown = phase === "move" ? pointer.isDown : phase === "down";
  const at = {
    ...BUBBLING,
    clientX: x,
    clientY: y,
    screenX: x,
    screenY: y,
    button: event.button ?? 0,
    buttons: isDown ? (event.button === 2 ? 2 : 1) : 0,
  };
  const moved = { ...at, movementX: x - pointer.x, movementY: y - pointer.y };
  if (phase === "down" && (x !== pointer.x || y !== pointer.y))
    sendPointer({ ...event, type: "pointermove" });
  pointer = { x, y, isDown };
  const pointerType = event.isTouch ? "touch" : "mouse";
  target.dispatchEvent(
    new PointerEvent(event.type, { ...moved, pointerId: 1, isPrimary: true, pointerType }),
  );
  if (event.isTouch) sendTouch(target, phase, at);
  else target.dispatchEvent(new MouseEvent(`mouse${phase}`, moved));
  const click = event.button === 2 ? "contextmenu" : "click";
  if (phase === "up") target.dispatchEvent(new PointerEvent(click, { ...at, detail: 1 }));
}

function pressButton(): void {
  const candidates = document.querySelectorAll<HTMLElement>(
    "button, a, input[type=button], input[type=submit], [onclick], [role=button], [id*=start i], [id*=play i]:not(canvas), [class*=btn i], [class*=button i], [class*=start i]",
  );
  const words = (it: HTMLElement) =>
    `${it.textContent?.slice(0, 40)} ${it.id} ${it.getAttribute("value") ?? ""}`;
  const isLink = (it: HTMLElement) =>
    it instanceof HTMLAnchorElement &&
    it.origin !== location.origin &&
    it.protocol.startsWith("http");
  const usable = [...candidates].filter(
    (it) =>
      it.checkVisibility({ opacityProperty: true, visibilityProperty: true }) &&
      !isLink(it) &&
      !it.querySelector("button, a, canvas") &&
      !STOPS.test(words(it)),
  );
  const starting = usable.filter((it) => STARTS.test(words(it)));
  const plain = usable.filter((it) => it.localName === "button");
  // A heading may say "start" too, so the plain buttons get their turn unless one of them does.
  const hasStartButton = starting.some((it) => it.matches("button, a, input"));
  for (const choices of hasStartButton ? [starting] : [plain, starting]) {
    const button = choices[buttonsPressed % choices.length];
    for (const type of ["pointerdown", "mousedown", "pointerup", "mouseup"]) {
      button?.dispatchEvent(new PointerEvent(type, BUBBLING));
    }
    button?.click();
  }
  buttonsPressed++;
}

export function dispatch(event: InputEvent): void {
  if ("code" in event) sendKey(event);
  else if ("x" in event) sendPointer(event);
  else if (event.type === "button") pressButton();
  else {
    isHidden = event.type === "hide";
    document.dispatchEvent(new Event("visibilitychange", { bubbles: true }));
  }
}
