/** Spellings that differ between compilers, platforms and builds, and what each becomes. */
const REWRITES: [RegExp, string][] = [
  [
    /^(?:(?:non-)?virtual|covariant return) thunk to |^\{virtual override thunk\((?:\{[^{}]{1,60}\}, ){1,2}/,
    "",
  ],
  [/(?:\(anonymous namespace\)|`anonymous[ -]namespace'|\{anonymous\})::/g, ""],
  // translateToISA[abi:cxx11]      rustc_middle[1f0e3dad99908345]::ty
  [/\[abi:\w{1,40}\]|\[[\da-f]{8,16}\]/g, ""],
  // Rust's hash, with the crate's version that once followed it: fold::h0123456789abcdefXyz::v0.11      fold::_0a1b2c3d4e5f6::_05
  [/::(?:h[\da-f]{16}\w{0,4}::v\d|_[\da-f]{12,16}::_\d).*/s, ""],
  // Rust's escapes, where nothing undid them: Map$LT$K$GT$
  [/\$LT\$/g, "<"],
  [/\$GT\$/g, ">"],
  // A name that the reporter set in bold.
  [/\*\*([\w:]+)\*\*/g, "$1"],
  // Julia's frames that are no functions.
  [/^(top-level|macro) (scope|expansion)$/, "$1-$2"],
  // Julia's keyword methods and compiled functions: #fold#12      julia_fold_1234
  [/^#([^#]+)#\d+$|^(?:julia|japi\d)_(.+)_\d+(?:\.\w+)?$/, "$1$2"],
  [/\bdecltype ?\(auto\) /g, ""],
  // $_3      'lambda0'      <lambda_1>      {lambda(int)#1}      <lambda(int)>      (anonymous class)
  [
    /\$_\d+|'lambda\d*'|<lambda_\w{1,40}>|\{lambda[(<][^{}]{0,600}#\d+\}|<lambda\([^()]{0,600}\)>|\((?:anonymous|unnamed) class\)/g,
    "{lambda}",
  ],
  [/\{\{closure\}\}|\{closure#\d+\}|(?<=::)(?:unboxed_)?closure\.\d+/g, "{closure}"],
];

// fold.cold      fold.part.3      fold.llvm.1234      memcpy@plt      rust::fold::h0123456789abcdef
const SUFFIX =
  /\.(?:(?:cold|part|isra|constprop|lto_priv|localalias|specialized|__uniq|warm)\b|(?:llvm\.)?\d).*|__anon_\d+$|@.*|::h[\da-f]{16}\w{0,4}$|\+0x[\da-f]+$/s;
// operator()      operator<<      operator new[]      operator bool
const OPERATOR =
  /operator(?: ?\(\)| ?\[\]|<=>|<<=?|>>=?|->\*?|[-+*/%^&|~!=<>,]=|&&|\|\||\+\+|--|[-+*/%^&|~!=<>,]| (?:(?:unsigned|signed|long|const) )*[\w:]+(?:\[\])?)/y;
// After the parameters of a function that holds a lambda or a local class: ` const::`
const NESTED_SCOPE = /(?: const| volatile| &&?){0,3}(?=::)/y;
// Most symbols need no scanning: llvm::Foo::run(int)
const PLAIN_CALL = /^(?:\(anonymous namespace\)::)?([A-Za-z_][\w:~]*)(?<!operator|decltype|:)\(/;
const HOLDS_SCOPE = /\)(?<!namespace\))(?: const| &&?){0,2}::/;
// A wild jump lands in data, which the symbolizer names too.
const DATA_SYMBOL = /^(?:typeinfo(?: name)?|(?:construction )?vtable|VTT|guard variable) for /;
const PLAIN = /[^\s<([]+/y;

function matchAt(pattern: RegExp, text: string, index: number): string | undefined {
  pattern.lastIndex = index;
  return pattern.exec(text)?.[0];
}

/** The index after the bracket that closes the one at `start`. Inside round ones, `<` may be an operator. */
function skipBrackets(text: string, start: number): number {
  let round = 0;
  let angle = 0;
  for (let index = start; index < text.length; index++) {
    const character = text[index];
    if (character === "(" || character === "[") round++;
    else if (character === ")" || character === "]") round--;
    else if (round > 0) continue;
    else if (character === "o") index += (matchAt(OPERATOR, text, index)?.length ?? 1) - 1;
    else if (character === "<") angle++;
    else if (character === ">" && text[index - 1] !== "-") angle--;
    if (round <= 0 && angle <= 0) return index + 1;
  }
  return text.length;
}

/** Rust's `<Type<T> as Trait>::method` becomes `Type<T>::method`. */
function withoutTrait(symbol: string): string {
  if (!symbol.startsWith("<")) return symbol;
  const end = skipBrackets(symbol, 0);
  const [type = ""] = symbol.slice(1, end - 1).split(" as ", 1);
  const path = /[\w:]+/.exec(type.replace(/^(?:&|mut |dyn )+/, ""))?.[0] ?? "";
  return path + symbol.slice(end);
}

function scanName(text: string): string {
  let name = "";
  let index = 0;
  while (index < text.length) {
    const plain = matchAt(PLAIN, text, index);
    if (plain) {
      const start = /(?:^|::|[*&])operator(?!\w)/.test(plain) ? plain.lastIndexOf("operator") : -1;
      const operator = start < 0 ? undefined : matchAt(OPERATOR, text, index + start);
      const piece = operator ? plain.slice(0, start) + operator : plain;
      name += piece;
      index += piece.length;
    } else if (text[index] === "<" || text[index] === "[") {
      index = skipBrackets(text, index);
    } else if (text[index] === "(") {
      index = skipBrackets(text, index);
      const qualifiers = matchAt(NESTED_SCOPE, text, index);
      if (qualifiers === undefined && name !== "decltype") break;
      index += qualifiers?.length ?? 0;
    } else {
      index++;
      // What came before a space was the return type, unless only brackets follow.
      if (name !== "decltype" && /[([<]/.test(text.charAt(index))) break;
      if (text[index] !== "(") name = "";
    }
  }
  return name;
}

/** The qualified name in a demangled symbol, without return type, template arguments or parameters. */
export function functionName(symbol: string): string | null {
  const plain = PLAIN_CALL.exec(symbol)?.[1];
  if (plain && !HOLDS_SCOPE.test(symbol)) return plain;
  if (DATA_SYMBOL.test(symbol)) return null;
  const text = REWRITES.reduce(
    (result, [pattern, spelling]) => result.replace(pattern, spelling),
    symbol.trim(),
  );
  const name = scanName(withoutTrait(text))
    .replace(SUFFIX, "")
    .replaceAll("::::", "::")
    .replace(/^[*&:]+|::$/g, "");
  return /^[A-Za-z_${~]/.test(name) ? name : null;
}
