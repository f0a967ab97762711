type Glue = { demangle_any(name: string): string; __wbg_set_wasm(exports: WebAssembly.Exports): void };

const PACKAGE = "gecko-profiler-demangle";
// _ZN4llvm3Foo3runEi (macOS adds an underscore)      _RNvCs1_3foo3bar      ?run@Foo@@QEAAXH@Z
const MANGLED = /^(?:_?_Z\w|_R[A-Z]|\?[\w?$]+@)\S*$/;
const LONGEST_NAME = 4_000;

let glue: Glue | undefined;

/**
 * The package's entry point imports its WASM as a module, which Node 20 cannot do. Node's own modules are
 * fetched at run time because a bundler would rewrite `createRequire`, and could not bundle them for a browser.
 */
function load(): Glue {
  const require = process.getBuiltinModule("node:module").createRequire(import.meta.url);
  const bytes = process.getBuiltinModule("node:fs").readFileSync(require.resolve(`${PACKAGE}/index_bg.wasm`));
  const loaded = require(`${PACKAGE}/index_bg.js`) as Glue & WebAssembly.ModuleImports;
  const { exports } = new WebAssembly.Instance(new WebAssembly.Module(bytes), { "./index_bg.js": loaded });
  loaded.__wbg_set_wasm(exports);
  (exports.__wbindgen_start as () => void)();
  return loaded;
}

/** Demangles Itanium, MSVC and Rust names, and returns any other text as it is. */
export function demangle(symbol: string): string {
  if (symbol.length > LONGEST_NAME || !MANGLED.test(symbol)) return symbol;
  glue ??= load();
  try {
    const demangled = glue.demangle_any(symbol);
    // Where it fails, it still takes the first underscore.
    return symbol.endsWith(demangled) ? symbol : demangled;
  } catch {
    // A trap leaves the instance's stack in an unknown state.
    glue = undefined;
    return symbol;
  }
}
