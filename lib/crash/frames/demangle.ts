import { runDemangler } from "./demangler";
import { functionName } from "./function-name";

const LONGEST_NAME = 4_000;
/** A back-reference may repeat others, so 230 characters can expand to 80 MB. */
const MOST_REFERENCES = 12;

const SCHEMES = [
  // Itanium: _ZN4llvm3Foo3runERS0_, with one more underscore on macOS
  { start: /^_?_Z\w/, reference: /S[\dA-Z]{0,3}_|T\d{0,3}_/g, standIn: "3etc" },
  // Rust: _RNvCs1_3foo3bar
  { start: /^_R[A-Z]/, reference: /B[\dA-Za-z]{0,3}_/g },
  // MSVC: ?run@Foo@@QEAAXV1@@Z
  { start: /^\?[\w?$]+@/, reference: /\d/g },
];

/** Demangles Itanium, MSVC and Rust names, and returns any other text as it is. */
export function demangle(symbol: string): string {
  const scheme = symbol.length <= LONGEST_NAME ? SCHEMES.find(({ start }) => start.test(symbol)) : undefined;
  if (!scheme || /[^!-~]/.test(symbol)) return symbol;
  const { reference, standIn } = scheme;
  if ((symbol.match(reference)?.length ?? 0) <= MOST_REFERENCES) return runDemangler(symbol) ?? symbol;
  if (!standIn) return symbol;
  // The later references are in arguments, so the function's name is right without them.
  let count = 0;
  const simpler = runDemangler(
    symbol.replaceAll(reference, (text) => (++count > MOST_REFERENCES ? standIn : text)),
  );
  const name = simpler && functionName(simpler);
  return name ? `${name}(...)` : symbol;
}
