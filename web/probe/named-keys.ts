// Finds the keys that a game's code names, so that the scripted player can press them.
import { keyCodeFor } from "./keys.js";

/** The ways in which code names a key. Each captures its name or its number. */
const MENTIONS = [
  // KeyW
  /\b(Key[A-Z]|Digit\d)\b/g,
  // e.key === "w", isDown("w"), case 87
  /(?:key|code|which|press|down|case)[\w.()]{0,20}\s*(?:[=!]==?|[[(\s])\s*(?:["'`](\w+| )["'`]|(\d\d)\b)/gi,
  // keys.W, KEY_W, "keydown-W"
  /(?:[kK][eE][yY]\w*\.|keydown[-_]|KEY_)([A-Z]+)\b/g,
  // { 87: "up" }, 87 in keys
  /\b(\d\d)\s*(?::\s*["'\w[]|in\s+key)/g,
];

export function keysNamedIn(source: string): string[] {
  if (!/key/i.test(source)) return [];
  const names = MENTIONS.flatMap((pattern) =>
    [...source.matchAll(pattern)].map((it) => it[1] ?? it[2]),
  );
  return [...new Set(names)].flatMap((name) => keyCodeFor(name ?? "") ?? []);
}
