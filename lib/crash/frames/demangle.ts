import { runDemangler } from "./demangler";
import { functionName } from "./function-name";

const LONGEST_NAME = 4_000;
/** Past this, a demangled symbol keeps only its function's name. */
const LONGEST_SYMBOL = 10_000;

/**
 * A letter can stand for 25, and each three back-references can triple all that came before: 230 characters
 * can expand to 80 MB. These many references keep one name under about a megabyte.
 */
const mostReferences = (symbol: string): number =>
  symbol.length <= 500 ? 12 : symbol.length <= 1_500 ? 9 : 6;

const SCHEMES = [
  // Itanium: _ZN4llvm3Foo3runERS0_, with one more underscore on macOS
  { start: /^_?_Z\w/, reference: /S[\dA-Z]{0,3}_|T\d{0,3}_/g, standIn: "3etc" },
  // Rust: _RNvCs1_3foo3bar. Its demangler stops at a megabyte by itself.
  { start: /^_R[A-Z]/ },
  // MSVC: ?run@Foo@@QEAAXV1@@Z
  { start: /^\?[\w?$]+@/, reference: /\d/g },
];

/** The demangled name, and whether its later back-references were left out. */
function expand(symbol: string): { text: string; isWhole: boolean } | null {
  const scheme = symbol.length <= LONGEST_NAME ? SCHEMES.find(({ start }) => start.test(symbol)) : undefined;
  if (!scheme || /[^!-~]/.test(symbol)) return null;
  const { reference, standIn } = scheme;
  const most = mostReferences(symbol);
  const isWhole = !reference || (symbol.match(reference)?.length ?? 0) <= most;
  if (!isWhole && !standIn) return null;
  // The later references are in arguments, so the function's name is right without them.
  let count = 0;
  const text = runDemangler(
    reference && standIn ? symbol.replaceAll(reference, (text) => (++count > most ? standIn : text)) : symbol,
  );
  return text ? { text, isWhole } : null;
}

/** Demangles Itanium, MSVC and Rust names, and returns any other text as it is. */
export type Demangle = (symbol: string) => string;

/** Real names grow about threefold. Once those of a text have grown far more, the rest stay mangled. */
export function demanglerFor(textLength: number): Demangle {
  let allowance = LONGEST_SYMBOL + textLength * 10;
  const known = new Map<string, string>();
  return (symbol) => {
    if (allowance <= 0 || !/^[_?]/.test(symbol)) return symbol;
    let demangled = known.get(symbol);
    if (demangled === undefined) {
      const { text = symbol, isWhole = true } = expand(symbol) ?? {};
      const name =
        isWhole && text.length <= LONGEST_SYMBOL ? null : functionName(text.slice(0, LONGEST_SYMBOL));
      demangled = name ? `${name}(...)` : isWhole && text.length <= LONGEST_SYMBOL ? text : symbol;
      known.set(symbol, demangled);
      allowance -= text.length;
    }
    allowance -= demangled.length;
    return demangled;
  };
}
