// What the compare page and `timestep-lab collect` say to each other, as JSON at one address.
// A refusal is an HTTP error whose text names the cause.

/** Relative to the collector's address. */
export const CARDS_PATH = "cards";

/** The body of a POST. The answer, 200 or 201, comes only once the card is safely on disk. */
export interface Submission {
  /** The card's link from its #. */
  card: string;
  /** A secret that the sender makes up. Sending the card again with it can change the label. */
  key?: string;
}

/** A card's link under a serial number, or null once the card with that number is gone. */
export type Change = [serial: number, link: string | null];

/** The answer to `GET cards?since=CURSOR`. */
export interface News {
  takesLabels: boolean;
  /** Whether the changes start from an empty gallery, because the cursor was missing or too old. */
  isFromStart: boolean;
  changes: Change[];
  /** The cursor to ask with next, at once if `hasMore`. */
  cursor: string;
  hasMore: boolean;
}
