type Demangler = {
  memory: WebAssembly.Memory;
  demangle_any(address: number, length: number): [address: number, length: number];
  __wbindgen_malloc(length: number, alignment: number): number;
  __wbindgen_free(address: number, length: number, alignment: number): void;
};

declare const __non_webpack_require__: NodeJS.Require | undefined;

let compiled: WebAssembly.Module | undefined;
let demangler: Demangler | undefined;

/** Node's own `require`. Webpack turns `import.meta.url` into a path on the machine that built the package. */
function nodeRequire(): NodeJS.Require {
  if (typeof __non_webpack_require__ === "function") return __non_webpack_require__;
  return process.getBuiltinModule("node:module").createRequire(import.meta.url);
}

/**
 * The package's own JavaScript is of no use here. Its entry point imports the WASM as a module, which Node 20
 * cannot do, and the rest keeps one instance's memory for the whole process, where Next makes one for each route.
 */
function instantiate(): Demangler {
  const require = nodeRequire();
  const { readFileSync } = process.getBuiltinModule("node:fs");
  compiled ??= new WebAssembly.Module(readFileSync(require.resolve("gecko-profiler-demangle/index_bg.wasm")));
  // The table is for JavaScript objects, and only text crosses over.
  const imports = { "./index_bg.js": { __wbindgen_init_externref_table: (): void => undefined } };
  return new WebAssembly.Instance(compiled, imports).exports as Demangler;
}

function call(wasm: Demangler, symbol: string): string {
  const input = wasm.__wbindgen_malloc(symbol.length, 1);
  Buffer.from(wasm.memory.buffer).write(symbol, input);
  const [output, length] = wasm.demangle_any(input, symbol.length);
  const demangled = Buffer.from(wasm.memory.buffer, output, length).toString();
  wasm.__wbindgen_free(output, length, 1);
  return demangled;
}

/** What the library makes of a name in ASCII, or null where it cannot read it. */
export function runDemangler(symbol: string): string | null {
  demangler ??= instantiate();
  try {
    const demangled = call(demangler, symbol);
    // Where it fails, it still takes the first underscore.
    return symbol.endsWith(demangled) ? null : demangled;
  } catch {
    // A trap leaves the instance's stack in an unknown state.
    demangler = undefined;
    return null;
  }
}
