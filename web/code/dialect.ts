// Programs are written once, in a small part of C, and rewritten line for line as JavaScript.
// That part has doubles, bools and ints, functions of them, one struct and no pointers.

export type Language = "js" | "c";

type Piece = string | false | undefined;

export const lines = (...pieces: Piece[]): string => pieces.filter(Boolean).join("\n");

export const paragraphs = (...pieces: Piece[]): string => pieces.filter(Boolean).join("\n\n");

export const block = (head: string, ...pieces: Piece[]): string =>
  lines(`${head} {`, lines(...pieces).replace(/^(?=.)/gm, "  "), "}");

/**
 * A number as its source would have it. 0.1 * 3 is written 0.3, without the noise of working it
 * out. A number with no such short form keeps every digit, as a tie at a wall can turn on the last.
 */
export function literal(value: number): string {
  const short = +value.toPrecision(10);
  return `${Math.abs(short - value) <= 1e-14 * Math.abs(value) ? short : value}`;
}

export function constant(name: string, value: number | string, note?: string): string {
  const text = typeof value === "number" ? literal(value) : value;
  return `static const double ${name} = ${text};${note ? ` // ${note}` : ""}`;
}

const TYPE = "(?:void|double|bool|int)";

const TO_JAVASCRIPT: [RegExp, string][] = [
  [/^ *\(void\)\w+;\n/gm, ""],
  [new RegExp(`^(?:static )?${TYPE} (?=\\w+\\()`, "gm"), "function "],
  [new RegExp(`(?:static )?const ${TYPE} `, "g"), "const "],
  [new RegExp(`(?:static )?\\b${TYPE} (?=\\w+ =)`, "g"), "let "],
  [new RegExp(`\\b${TYPE} (?=\\w+[,)])`, "g"), ""],
  [/\bf(min|max|abs)\(|\b(sqrt|exp)\(/g, "Math.$1$2("],
  [/\bINFINITY\b/g, "Infinity"],
  [/ == /g, " === "],
  [/\b1\.0 \//g, "1 /"],
];

export function toJavaScript(source: string): string {
  return TO_JAVASCRIPT.reduce((text, [from, to]) => text.replace(from, to), source).replace(
    /_([a-z])/g,
    (_, letter: string) => letter.toUpperCase(),
  );
}

/** The lines that include whichever standard headers `source` needs. */
export const standardHeaders = (source: string): string =>
  lines(
    /\b(fmin|fmax|fabs|sqrt|exp)\(|INFINITY/.test(source) && "#include <math.h>",
    /\b(bool|true)\b/.test(source) && "#include <stdbool.h>",
  );

export const toC = (source: string): string => source.replace(/^ +/gm, "$&$&");
