// Numbers as people type or paste them into a box: 59,94, or the 1,000,000 and −2 that pages print.
import { InputError, quote } from "../core/errors.js";

const THOUSANDS_COMMAS = /^[1-9]\d{0,2}(,\d{3})+(\.\d*)?$/;
const DECIMAL_COMMA = /^(\d*|[1-9]\d{0,2}(\.\d{3})+),\d+$/;
const THOUSANDS_POINTS = /^[1-9]\d{0,2}(\.\d{3}){2,}$/;

/** What a box accepts. It settles 1,500, which is 1500 in London and 1.5 in Berlin. */
interface Range {
  min?: number;
  max?: number;
  whole?: boolean;
}

function withPoint(digits: string, { min = -Infinity, max = Infinity, whole }: Range): string {
  const english = THOUSANDS_COMMAS.test(digits) && digits.replaceAll(",", "");
  const continental =
    (DECIMAL_COMMA.test(digits) || THOUSANDS_POINTS.test(digits)) &&
    digits.replaceAll(".", "").replace(",", ".");
  if (!english || !continental) return english || continental || digits;
  if (whole || +continental < min) return english;
  if (+english > max) return continental;
  throw new InputError(
    `${quote(digits)} could mean ${english} or ${+continental}; type the one that you mean`,
  );
}

/** The same text as `parseNumber` reads it. Text that is no number comes back as it was. */
export const plainNumber = (text: string, range: Range = {}): string =>
  text
    .replaceAll("−", "-")
    .replace(/(?<=\d)[\s'’](?=\d{3}(\D|$))/g, "")
    .replace(/[\d.,]+/g, (digits) => withPoint(digits, range));
