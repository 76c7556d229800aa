const modules = new WeakMap<Uint8Array, WebAssembly.Module>();

/** A new instance of a module that is compiled only once. */
export function instantiate(bytes: Uint8Array<ArrayBuffer>): WebAssembly.Exports {
  const module = modules.get(bytes) ?? new WebAssembly.Module(bytes);
  modules.set(bytes, module);
  return new WebAssembly.Instance(module).exports;
}
