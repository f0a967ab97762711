import { baseName } from "@/lib/model/base-name";
import type { DumpEntry } from "../types";

/** A file that a compiler takes as its input. Compiler Explorer calls its file `<source>`. */
const INPUT =
  /^<source>$|[^/\\]\.(?:c|cc|cp|cpp|cxx|c\+\+|cppm|ccm|ixx|ii?|mm?|cu|hip|cl|clcpp|hlsl|h|hh|hpp|hxx|s|asm|ll|bc|mir|mlir|mlirbc|fir|td|f|for|f\d\d|rs|swift|zig|jl|mojo|go|hs|d|adb)$/i;
/** The word after one of these is a file, and no input. */
const NAMES_OTHER_FILE =
  /^(?:-o|-M[FTQJ]|--?include|-imacros|-main-file-name|-dumpbase(?:-ext)?|-dependency-file|-mlink-(?:builtin-bitcode|bitcode-file)|-fopenmp-host-ir-file-path|-import-objc-header|-emit-objc-header-path|-pch-through-header|--?mlir-pass-pipeline-crash-reproducer)$/;
// -O2      /Yustdafx.h      @flags.txt      KEY=a.c
const OPTION = /^[-@]|^\/(?:F[a-zI]|Y[cu])[^/]*$|=/;

/** The C++ library's headers have no extension. */
export function isHeader(file: string): boolean {
  return file !== "<source>" && /\.(?:h|hh|[hit]pp|hxx|tcc|in[cl]|def|cuh)$|^[^.]*$/i.test(baseName(file));
}

function inputsOf(words: string[]): string[] {
  // Swift is given all of a module's files, and compiles the primary ones.
  const primary = words.filter((_, index) => words[index - 1] === "-primary-file");
  if (primary.length > 0) return primary;
  const inputs = words.filter(
    (word, index) =>
      index > 0 && INPUT.test(word) && !OPTION.test(word) && !NAMES_OTHER_FILE.test(words[index - 1] ?? ""),
  );
  const compiled = inputs.filter((file) => !isHeader(file));
  return [...new Set(compiled.length > 0 ? compiled : inputs)];
}

// Running pass 'Function Pass Manager' on module 'a.c'.      a.c:3:1: parsing function body 'f'
const FILE_IN_ENTRY = /^Running pass .* on module ['"](.+)['"]\.?$|^(.+?):\d+:\d+(?::| <Spelling)/;

function filesInEntries(entries: DumpEntry[]): string[] {
  return entries.flatMap(({ text }) => {
    const [, module, parsed] = FILE_IN_ENTRY.exec(text.slice(0, 1000)) ?? [];
    return module ?? parsed ?? [];
  });
}

type SourceClues = { words: string[]; entries: DumpEntry[]; pointedAt: string | undefined };

/** The file that was being compiled: the command's only input, else the one that the log points at. */
export function readSource({ words, entries, pointedAt }: SourceClues): string | null {
  const inputs = inputsOf(words);
  if (inputs.length === 1) return inputs[0] ?? null;
  const mainFile = words.find((_, index) => words[index - 1] === "-main-file-name");
  const named = [mainFile, pointedAt, ...filesInEntries(entries)].filter((file) => file !== undefined);
  // The file is given to a compiler, which would take a name such as @a.c for flags.
  if (inputs.length === 0)
    return named.find((file) => INPUT.test(file) && !/^[-@]/.test(file) && !isHeader(file)) ?? null;
  const isNamed = (input: string): boolean => named.some((file) => baseName(file) === baseName(input));
  const [sole, other] = inputs.filter(isNamed);
  return other ? null : (sole ?? null);
}

const PLACE_IN_ENTRY = /^(.+?:\d+:\d+)(?::| <Spelling)| on (?:SILF|f)unction ['"]@?([^'"]+)['"]/;

/** Where in its input the compiler was, by its diagnostic or else by the stack dump. */
export function readSourcePlace(entries: DumpEntry[], pointedAt: string | undefined): string | null {
  // Clang lists the parser's token first, and the passes last.
  const found = entries.map(({ text }) => PLACE_IN_ENTRY.exec(text.slice(0, 1000))).find(Boolean);
  const position = pointedAt ?? found?.[1];
  return position ? baseName(position) : (found?.[2] ?? null);
}
