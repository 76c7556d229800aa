import fc from "fast-check";

/** Any value that a row of the parameter table allows, with its ends and every size likely. */
export function anyValue({ options, min, max, whole, canBeOff }) {
  if (options) return fc.constantFrom(...Object.keys(options).filter((key) => key !== "screen"));
  const ofAnySize = fc
    .tuple(fc.integer({ min: 0, max: 1000 }), fc.integer({ min: 3, max: 9 }))
    .map(([digits, shift]) => min + ((max - min) * digits) / 10 ** shift);
  const number = fc
    .oneof(fc.constantFrom(min, max), fc.double({ min, max, noNaN: true }), ofAnySize, ofAnySize)
    .map((value) => Math.min(max, whole ? Math.round(value) : value));
  return canBeOff ? fc.oneof(number, fc.constant("off")) : number;
}
