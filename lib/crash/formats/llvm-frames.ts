import type { Format, PrintedFrame } from "./format";
import { splitSymbolAndSource } from "./source-location";

// (/bin/clang+++0x3fb0)   (/lib/libc.dylib:arm64+0x3fb0)
const MODULE_OFFSET = /(?::(?:x86_64h?|arm64e?|i386))?\+0x[\da-f]{1,16}\)$/i;
// C:\b\clang.exe 0x210a064, from a symbolizer that has no debug information
const WINDOWS_MODULE = /^([A-Z]:\\.{1,400}?\.(?:exe|dll)) 0x/i;
// (BuildId: 3d2f)
const BUILD_ID = / \(BuildId: [\da-f]{1,64}\)$/;
// llvm::Foo::run(int) + 61
const SYMBOL_OFFSET = / \+ (\d{1,20})(?: \(\S{1,200}\))?$/;

/** The bracket that the last character closes. A folder may have brackets too: `Program Files (x86)`. */
function openingBracket(text: string): number {
  let depth = 0;
  for (let index = text.length - 1; index >= 0; index--) {
    if (text[index] === ")") depth++;
    else if (text[index] === "(" && --depth === 0) return index;
  }
  return -1;
}

/** What follows the address: a symbol, then its source or its module. The sanitizers print the same. */
export function readSymbolized(printed: string): PrintedFrame {
  const text = printed.replace(BUILD_ID, "");
  const program = WINDOWS_MODULE.exec(text)?.[1];
  if (program) return { module: program };
  const offset = MODULE_OFFSET.exec(text.slice(-32));
  const start = offset ? openingBracket(text) : -1;
  if (!offset || start < 0) return splitSymbolAndSource(text);
  return { symbol: text.slice(0, start), module: text.slice(start + 1, -offset[0].length) };
}

export const llvmFrames: Format = {
  markers: [" 0x", "[0x"],
  isAlwaysRead: true,
  anchor:
    /#\d{1,7} {1,2}0x[\da-f]{8}|\b\d{1,3} {1,3}[A-Za-z]\S{0,60} {1,40}0x[\da-f]{16}|(?<![^\s=>|])(?:\[\d{1,3}\]: )?\/[^\s(]{1,200}\(\w{0,400}\+0x[\da-f]+\) ?\[0x/,
  rules: [
    {
      // #5 0x000055aa00001b00 llvm::Foo::go() (/bin/opt+0x1b00)
      pattern: /^#(\d{1,7}) +(0x[\da-f]{4,16})(?: +(.*))?$/is,
      read: ([, number, address, rest = ""]) => ({
        type: "frame",
        frame: { number: Number(number), address, ...readSymbolized(rest) },
      }),
    },
    {
      // 4  libLLVM.dylib 0x0000000100001a2b llvm::Foo::run(int) + 61
      pattern: /^(\d{1,7})\s+([^\s=]{1,200})\s+(0x[\da-f]{8,16})(?:\s+(.*))?$/is,
      read: ([, number, module, address, rest = ""]) => {
        const offset = SYMBOL_OFFSET.exec(rest);
        const call = { symbol: rest.slice(0, offset?.index), offset: Number(offset?.[1]) };
        return {
          type: "frame",
          frame: {
            number: Number(number),
            address,
            module: module === "(error)" ? undefined : module,
            ...call,
          },
        };
      },
    },
    {
      // /lib/libLLVM-13.so.1(_ZN4llvm3Foo3runEi+0x31)[0x7fafa79ee501]      Intel's ocloc numbers these: [3]:
      pattern:
        /^(?:\[\d{1,4}\]: )?(\/[^()[]{1,400}?|[^\s()[]{1,400})(?:\(([^\s+()]*)(?:\+(0x[\da-f]{1,16}))?\))? ?\[(0x[\da-f]{4,16})\]$/,
      read: ([, module, symbol, offset, address]) => ({
        type: "frame",
        frame: { module, symbol, offset: Number(offset), address },
      }),
    },
    {
      // {{{bt:3:0x0000007e001a2b}}}
      pattern: /^\{\{\{bt:(\d{1,7}):(0x[\da-f]{1,16})(?::\w\w)?\}\}\}$/,
      read: ([, number, address]) => ({ type: "frame", frame: { number: Number(number), address } }),
    },
  ],
  longLines: [
    { start: /^#\d{1,7} +0x/, end: /(?:\+0x[\da-f]+\)|:\d+:\d+|\.\w{1,3}:\d+)$/ },
    { start: /^\d{1,7}\s+\S{1,200}\s+0x[\da-f]{8}/, end: / \+ \d+$/ },
    { start: /^\/[^\s(]{1,400}\((?:_|\+0x|\w+\+0x)/, end: /\[0x[\da-f]+\]$/ },
  ],
};
