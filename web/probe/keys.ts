// The keyboard: each key's `code`, `key` and `keyCode`.

const NAMED: Record<string, [key: string, keyCode: number]> = {
  ArrowLeft: ["ArrowLeft", 37],
  ArrowUp: ["ArrowUp", 38],
  ArrowRight: ["ArrowRight", 39],
  ArrowDown: ["ArrowDown", 40],
  Space: [" ", 32],
  Enter: ["Enter", 13],
  Escape: ["Escape", 27],
  Tab: ["Tab", 9],
  Backspace: ["Backspace", 8],
  ShiftLeft: ["Shift", 16],
  ControlLeft: ["Control", 17],
  AltLeft: ["Alt", 18],
};

export const KEYS = new Map([
  ...Object.entries(NAMED),
  ...[..."ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789"].map((it): [string, [string, number]] => [
    `${/\d/.test(it) ? "Digit" : "Key"}${it}`,
    [it.toLowerCase(), it.charCodeAt(0)],
  ]),
]);

/** The code of the key that people would write as "KeyA", "a", "left", "space" or 65. */
export function keyCodeFor(name: string): string | undefined {
  const wanted = name.toLowerCase();
  const isNumber = /^\d\d+$/.test(name);
  const fits = ([code, [key, number]]: [string, [string, number]]) =>
    isNumber
      ? number === Number(name)
      : [code, key, code.replace("Arrow", "")].some((it) => it.toLowerCase() === wanted);
  return [...KEYS].find(fits)?.[0];
}
