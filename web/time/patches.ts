// Replaces properties of the platform, and puts them back.

export class Patches {
  readonly #undo: (() => void)[] = [];

  define(owner: object, key: string, property: PropertyDescriptor): void {
    const was = Object.getOwnPropertyDescriptor(owner, key);
    Object.defineProperty(owner, key, { ...property, configurable: true });
    this.#undo.unshift(() =>
      was ? Object.defineProperty(owner, key, was) : Reflect.deleteProperty(owner, key),
    );
  }

  set(owner: object, key: string, value: unknown): void {
    this.define(owner, key, { value, writable: true });
  }

  restore(): void {
    for (const step of this.#undo.splice(0)) step();
  }
}
