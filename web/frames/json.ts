// Reads JSON. It is parsed whole, except for a long array of records, which is parsed in batches:
// a million parsed records take 100 MB, of which only one or two numbers each are wanted.
import { ChromeTraceReader } from "./formats/chrome-trace.js";
import { isFlatRecords, isRecord, JsonLists } from "./json-lists.js";
import {
  FRAME_LIMITS,
  type FrameOptions,
  notFrames,
  overLimit,
  type Reader,
  type Source,
} from "./types.js";

const BATCH_CHARACTERS = 1 << 17;

function parse(text: string): unknown {
  try {
    return JSON.parse(text.trim());
  } catch (error) {
    throw notFrames(`this JSON is broken (${(error as Error).message.replace(/\p{C}/gu, " ")})`);
  }
}

/** Undefined if the text was cut at a brace that ends no item, such as one inside a string. */
function itemsIn(array: string): unknown[] | undefined {
  try {
    return JSON.parse(array);
  } catch {
    return undefined;
  }
}

export class JsonReader implements Reader {
  readonly #options: FrameOptions;
  /** What is not yet parsed. After a batch it goes on the array, from a comma. */
  #text = "";
  #batchAt = BATCH_CHARACTERS;
  #batched: JsonLists | undefined;

  constructor(options: FrameOptions) {
    this.#options = options;
  }

  push(chunk: string): void {
    if (this.#text.length + chunk.length > FRAME_LIMITS.unbrokenCharacters) {
      throw overLimit(FRAME_LIMITS.unbrokenCharacters, "characters of JSON");
    }
    this.#text += chunk;
    if (this.#text.length >= this.#batchAt) this.#takeBatch();
  }

  finish(): Source {
    if (this.#batched) {
      this.#batched.append((parse(`[0${this.#text}`) as unknown[]).slice(1));
      return this.#batched.source();
    }
    const json = parse(this.#text);
    if (!isRecord(json) || !json.traceEvents) return new JsonLists(json, this.#options).source();
    // A trace's events may come after so much else that its opening did not show what it is.
    const trace = new ChromeTraceReader();
    trace.push(this.#text);
    return trace.finish();
  }

  #takeBatch(): void {
    const text = this.#text;
    this.#batchAt = Infinity;
    if (!this.#batched && !/^\s*\[\s*\{/.test(text)) return;
    const end = text.lastIndexOf("}") + 1;
    // The 0 stands for the items that have been taken.
    const items = itemsIn(`${this.#batched ? "[0" : ""}${text.slice(0, end)}]`);
    if (!items || end === 0) {
      // Doubling the wait keeps the time linear in a file that never parses.
      this.#batchAt = 2 * text.length;
      return;
    }
    if (this.#batched) this.#batched.append(items.slice(1));
    else if (isFlatRecords(items)) this.#batched = new JsonLists(items, this.#options);
    else return;
    this.#text = text.slice(end);
    this.#batchAt = BATCH_CHARACTERS;
  }
}
