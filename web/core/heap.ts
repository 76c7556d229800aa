// An instance of a WebAssembly module that has a heap, with ways to pass it arrays and read records.
import { InputError } from "./errors.js";
import { instantiateWithHeap, type WithHeap } from "./instantiate.js";

type Reader<Record> = (numbers: Float64Array, address: number) => Record;

/** Its memory goes when it does. */
export class Heap<Name extends string> {
  readonly call: WithHeap<Name>;
  #numbers = new Float64Array(0);

  constructor(bytes: Uint8Array<ArrayBuffer>) {
    this.call = instantiateWithHeap<Name>(bytes);
  }

  /** Memory that grows leaves every older view of it empty. */
  get #memory(): Float64Array {
    if (this.#numbers.length === 0) this.#numbers = new Float64Array(this.call.memory.buffer);
    return this.#numbers;
  }

  /** For an address or a flag that is 0 when memory has run out. */
  needed(answer: number): number {
    if (!answer) throw new InputError("there is not enough memory for this check");
    return answer;
  }

  write(address: number, numbers: ArrayLike<number>): void {
    this.#memory.set(numbers, address >>> 3);
  }

  store(numbers: ArrayLike<number>): number {
    const address = this.needed(this.call.tsl_allocate(8 * numbers.length));
    this.write(address, numbers);
    return address;
  }

  read<Record>(reader: Reader<Record>, address: number): Record {
    return reader(this.#memory, address);
  }
}
