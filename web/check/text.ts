// Finds the numbers in observed text. As one label, "Score: 12" would have no size.

/** A colour's three channels, such as #ff8000. */
const COLOUR = /#([\da-f]{2})([\da-f]{2})([\da-f]{2})\b/gi;

/** Thousands as `toLocaleString` groups them, but not the arguments of rgb(255,128,100). */
const GROUPED = /(?<![(,.\d])\d{1,3}(?:[,\u00a0\u202f]\d{3})+(?!,?\d)/g;

const NUMBER = /(?:(?<![\w.])-)?\d+(?:\.\d+)?(?:e[+-]\d+)?/g;

export interface SplitText {
  text: string;
  numbers: number[];
  wording: string;
}

/** "Score: 1,200" is the number 1200 and the wording "Score: #". */
export function splitText(text: string): SplitText {
  const numbers: number[] = [];
  const wording = text
    .replace(COLOUR, (_, ...channels: string[]) => {
      return `rgb(${channels.slice(0, 3).map((it) => Number.parseInt(it, 16))})`;
    })
    .replace(GROUPED, (digits) => digits.replace(/\D/g, ""))
    .replace(NUMBER, (digits) => {
      numbers.push(Number(digits));
      return "#";
    });
  return { text, numbers, wording };
}
