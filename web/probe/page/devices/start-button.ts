// Presses the button that is likeliest to start the game, for the check's scripted player.
import { BUBBLING } from "./targets.js";

const BUTTONS =
  "button, a, input[type=button], input[type=submit], [role=button], [id*=start i], [id*=play i]:not(canvas), [class*=btn i], [class*=button i], [class*=start i]";
const STARTS = /start|play|begin|new game|again|retry|continue|\bgo\b|easy|1 player|single/i;
const STOPS =
  /pause|stop|quit|exit|mute|sound|music|share|tweet|full.?screen|setting|option|help|about|credit|reset|menu/i;

let buttonsPressed = 0;

export function pressButton(): void {
  const candidates = [...document.querySelectorAll<HTMLElement>("body *")].filter(
    (it) => it.onclick || it.matches(BUTTONS),
  );
  const words = (it: HTMLElement) =>
    `${it.textContent?.slice(0, 40)} ${it.id} ${it.getAttribute("value") ?? ""}`;
  const isLink = (it: HTMLElement) =>
    it instanceof HTMLAnchorElement &&
    it.origin !== location.origin &&
    it.protocol.startsWith("http");
  const usable = candidates.filter(
    (it) =>
      it.checkVisibility({ opacityProperty: true, visibilityProperty: true }) &&
      it.getBoundingClientRect().height > 0 &&
      !isLink(it) &&
      !it.querySelector("button, a, canvas") &&
      !STOPS.test(words(it)),
  );
  const starting = usable.filter((it) => STARTS.test(words(it)));
  const plain = usable.filter((it) => it.localName === "button" || it.onclick);
  // A heading may say "start" too, so the plain buttons get their turn unless one of them does.
  const hasStartButton = starting.some((it) => it.matches("button, a, input"));
  for (const choices of hasStartButton ? [starting] : [plain, starting]) {
    const button = choices[buttonsPressed % choices.length];
    for (const type of ["pointerdown", "mousedown", "pointerup", "mouseup"]) {
      button?.dispatchEvent(new PointerEvent(type, BUBBLING));
    }
    // An SVG element has no `click()`.
    button?.dispatchEvent(new PointerEvent("click", BUBBLING));
  }
  buttonsPressed++;
}
