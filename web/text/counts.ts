// Whole numbers in sentences.

/** Puts commas between thousands. Intl.NumberFormat would cost tens of ms on its first call. */
export const groupThousands = (digits: string): string => digits.replace(/\B(?=(\d{3})+$)/g, ",");

/** Such as "1 frame", "2,400 frames" or "8 bodies". */
export const counted = (count: number, one: string, many = `${one}s`): string =>
  `${groupThousands(`${count}`)} ${count === 1 ? one : many}`;
