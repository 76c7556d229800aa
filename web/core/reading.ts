// Turns the core's array of numbers into a Reading.
import { FIELDS, type Reading, STATUSES } from "../generated/schema.js";

export type Field = keyof Reading;

export const FIELD_KEYS = Object.keys(FIELDS) as Field[];

let length = 0;
const LAYOUT = FIELD_KEYS.map((key) => {
  const { shape } = FIELDS[key];
  const offset = length;
  length += shape === "POINT" ? 2 : 1;
  return { key, shape, offset };
});

export const OFFSETS = Object.fromEntries(LAYOUT.map(({ key, offset }) => [key, offset])) as Record<
  Field,
  number
>;

// Every reading starts as a copy of this, so that all share one hidden class. Adding 31 keys to an
// empty object one by one would turn it into a slow dictionary.
const BLANK: Record<string, unknown> = Object.fromEntries(FIELD_KEYS.map((key) => [key, null]));

export function decodeReading(numbers: Float64Array, start: number, dimensions: number): Reading {
  const reading = { ...BLANK };
  for (const { key, shape, offset } of LAYOUT) {
    const value = numbers[start + offset] as number;
    if (Number.isNaN(value)) continue;
    if (shape === "STATUS") reading[key] = STATUSES[value];
    else if (shape === "FLAG") reading[key] = value > 0;
    else if (shape === "POINT" && dimensions > 1)
      reading[key] = [value, numbers[start + offset + 1]];
    else reading[key] = value;
  }
  return reading as unknown as Reading;
}
