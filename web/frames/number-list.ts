/**
 * A list of numbers that grows. An array of a million leaves 16 MB of outgrown copies behind. This
 * grows eightfold, which leaves few, and the system lends no memory for room that is not yet used.
 */
export class NumberList {
  #room = new Float64Array(256);
  length = 0;

  push(value: number): void {
    if (this.length === this.#room.length) {
      const larger = new Float64Array(8 * this.length);
      larger.set(this.#room);
      this.#room = larger;
    }
    this.#room[this.length++] = value;
  }

  get numbers(): Float64Array {
    return this.#room.subarray(0, this.length);
  }
}
