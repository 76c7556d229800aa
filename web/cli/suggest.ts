import { closestMatch } from "leven";

/** Typing "fsp" for "fps" is common, but is two edits away. So anagrams are looked for first. */
const lettersOf = (word: string) => [...word].sort().join("");

/** A sentence that offers the nearest name, or nothing when none is near. */
export function didYouMean(typed: string, names: readonly string[], prefix = ""): string {
  const word = typed.toLowerCase().slice(0, 40);
  const lower = names.map((name) => name.toLowerCase());
  const nearest =
    lower.find((name) => lettersOf(name) === lettersOf(word)) ??
    closestMatch(word, lower, { maxDistance: word.length > 2 ? 2 : 1 }) ??
    (word.length > 1
      ? lower.find((name) => name.includes(word) || word.includes(name))
      : undefined);
  return nearest ? `. Did you mean ${prefix}${names[lower.indexOf(nearest)]}?` : "";
}
