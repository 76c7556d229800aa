// The real mouse, its wheel, and fingers.
import { aim } from "../framing.js";
import { type Held, isGameFocused, isScreen } from "./held.js";

type Place = ReturnType<typeof aim>;

/** By `button`: its bit in `buttons`. */
const BITS = [1, 4, 2];

/** While one button is down, the press or release of another comes as a `pointermove`. */
function onMouse(event: PointerEvent, at: Place, held: Held): void {
  const { type, buttons, movementX, movementY, timeStamp } = event;
  if (type === "pointermove") {
    const movement = document.pointerLockElement && { movementX, movementY };
    held.send({ type, ...at, ...movement }, timeStamp);
  }
  for (const [button, bit] of BITS.entries()) {
    const [name, press] = [`button ${button}`, { ...at, ...(button > 0 && { button }) }];
    const [wasDown, isDown] = [held.has(name), (buttons & bit) !== 0];
    // A drag that began outside the game is no press in it.
    const isPress = isDown && !wasDown && event.button === button;
    if (isPress) held.send({ type: "pointerdown", ...press }, timeStamp);
    if (isPress || wasDown) held.hold(name, { type: "pointerup", ...press });
    if (!isDown) held.release(name, timeStamp);
  }
}

/** By finger: the `pointerId` that it last had. Those grow without end, and fingers count from 0. */
const pointerIds: number[] = [];

function onTouch(event: PointerEvent, at: Place, held: Held): void {
  const { type, pointerId, timeStamp } = event;
  if (type === "pointerdown") {
    let free = 0;
    while (held.has(`finger ${free}`)) free++;
    pointerIds[free] = pointerId;
  }
  const finger = pointerIds.findIndex(
    (id, at) => id === pointerId && held.has(`finger ${at}`) === (type !== "pointerdown"),
  );
  if (finger < 0) return;
  const [name, touch] = [
    `finger ${finger}`,
    { ...at, isTouch: true, ...(finger > 0 && { finger }) },
  ];
  if (type !== "pointercancel") held.hold(name, { type: "pointerup", ...touch });
  if (type === "pointerdown" || type === "pointermove") held.send({ type, ...touch }, timeStamp);
  else held.release(name, timeStamp);
}

export function takePointers(area: HTMLElement, held: Held): void {
  const onPointer = (event: PointerEvent) => {
    const { target: screen, type, pointerType } = event;
    if (!isScreen(screen)) return;
    const isTouch = pointerType === "touch";
    // Until a tap has chosen the game, a finger on it scrolls the page.
    if (type === "pointerdown" && !isTouch) screen.focus({ preventScroll: true });
    // A mouse that crosses this window on its way to the editor is not playing.
    if (!(type === "pointermove" ? isGameFocused() : isScreen(document.activeElement))) return;
    if (type === "pointerdown" && !document.pointerLockElement)
      screen.setPointerCapture(event.pointerId);
    (isTouch ? onTouch : onMouse)(event, aim(screen, event), held);
  };
  area.onpointerdown = area.onpointermove = area.onpointerup = area.onpointercancel = onPointer;
  area.onclick = ({ target }) => isScreen(target) && target.focus({ preventScroll: true });
  area.oncontextmenu = (event) => isScreen(event.target) && event.preventDefault();
}

/** Unless `isWanted`, the wheel scrolls the page as usual. */
export function takeWheel(area: HTMLElement, held: Held, isWanted: () => boolean): void {
  area.onwheel = (event) => {
    // Firefox gives px, and not lines, to a listener that has not read `deltaMode`.
    const { target: screen, deltaX, deltaY, ctrlKey, timeStamp } = event;
    if (!isScreen(screen) || !isGameFocused() || ctrlKey || !isWanted()) return;
    event.preventDefault();
    held.send({ type: "wheel", ...aim(screen, event), deltaX, deltaY }, timeStamp);
  };
}
