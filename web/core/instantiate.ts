const modules = new WeakMap<Uint8Array, WebAssembly.Module>();

/** A new instance of a module that is compiled only once. */
export function instantiate(bytes: Uint8Array<ArrayBuffer>): WebAssembly.Exports {
  const module = modules.get(bytes) ?? new WebAssembly.Module(bytes);
  modules.set(bytes, module);
  return new WebAssembly.Instance(module).exports;
}

type Call = (...numbers: number[]) => number;

/** The exports of a module that has `c_src/wasm/heap.h`. */
export type WithHeap<Name extends string> = Record<Name | "tsl_allocate" | "tsl_release", Call> & {
  memory: WebAssembly.Memory;
};

/** A new instance, with its heap set up. */
export function instantiateWithHeap<Name extends string>(
  bytes: Uint8Array<ArrayBuffer>,
): WithHeap<Name> {
  const exports = instantiate(bytes) as WithHeap<Name | "_initialize">;
  exports._initialize();
  return exports;
}
