type SourceLocation = { file: string; line?: number };

// /src/Foo.cpp:12:3
const POSITION = /:(\d{1,9})(?::\d{1,9})?$/;

/** Splits `file:line:column`. Line 0 is how a symbolizer says that it does not know. */
export function readSourceLocation(text: string): SourceLocation {
  const position = POSITION.exec(text);
  if (!position) return { file: text };
  return { file: text.slice(0, position.index), line: Number(position[1]) || undefined };
}

// llvm::Foo::run() C:\Program Files\src\Foo.cpp:12:0
const ABSOLUTE_PATH = /(?:^| )(?:[A-Za-z]:[\\/]|\/\w)/;

/** Splits `symbol file:line:column`, where either part may be missing. */
export function splitSymbolAndSource(text: string): { symbol: string } & Partial<SourceLocation> {
  if (!POSITION.test(text.slice(-24))) return { symbol: text };
  const start = ABSOLUTE_PATH.exec(text)?.index ?? text.lastIndexOf(" ");
  return {
    symbol: text.slice(0, Math.max(start, 0)),
    ...readSourceLocation(text.slice(Math.max(start, 0)).trim()),
  };
}
