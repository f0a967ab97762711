import type { Format, PrintedFrame } from "./format";
import { readSignal } from "./signals";

// C:\b\opt.exe(0x00007FF600000000) + 0x1A2B byte(s)
const MODULE = /^, (.{1,400}?)\(0x[\dA-F]{1,16}\) \+ 0x[\dA-F]+ byte\(s\)/;
// llvm::Foo::run() + 0x2B byte(s), C:\s\Foo.cpp, line 12 + 0x5 byte(s)
const SYMBOL_END = / \+ (0x[\dA-F]{1,16}) byte\(s\)(?:, (.{1,400}), line (\d{1,9}))?/;

/** The line may stop after any of its parts. */
function readParts(text: string): PrintedFrame {
  const module = MODULE.exec(text);
  const rest = text.slice(module?.[0].length).replace(/^, |^ <unknown module>/, "");
  const end = SYMBOL_END.exec(rest);
  return {
    module: module?.[1],
    // MinGW's names are mangled, and still get the brackets.
    symbol: rest.slice(0, end?.index).replace(/^(_Z\w+)\(\)$/, "$1"),
    offset: Number(end?.[1]),
    file: end?.[2],
    line: Number(end?.[3]) || undefined,
  };
}

/** What LLVM prints on Windows when it finds no symbolizer, and what Visual Studio copies. */
export const windows: Format = {
  markers: ["byte(s)", "Exception Code", ".exe!", ".dll!"],
  anchor:
    /\b0x[\dA-F]{16}, [A-Z]:|Exception Code: 0x|(?:(?<=[\s>=])>\t)?(?:\[Inline Frame\] )?(?<![\w.+-])[\w.+-]{1,40}\.(?:exe|dll)!/,
  rules: [
    {
      pattern: /^Exception Code: (0x[\dA-F]{8})/i,
      read: ([, code = ""]) => ({ type: "note", ...readSignal(code) }),
    },
    {
      // 0x00007FF600001A2B, C:\b\opt.exe(0x00007FF600000000) + 0x1A2B byte(s), llvm::Foo::run() + 0x2B byte(s)
      // Older versions print four arguments after the address.
      pattern: /^(0x[\dA-F]{8,16})(?: \((?:0x[\dA-F]{1,16} ?){4}\))?(, .*| <unknown module>|)$/s,
      read: ([, address, rest = ""]) => ({ type: "frame", frame: { address, ...readParts(rest) } }),
    },
    {
      // clang.exe!llvm::Foo::run(int N) Line 12	C++
      pattern: /^(?:>\s*)?(\[Inline Frame\] )?([\w.+-]{1,80}\.(?:exe|dll))!(.*)$/is,
      read: ([, inlined, module, rest = ""]) => {
        const place = / Line (\d{1,9})(?: \((.{1,400}):\d+\))?/.exec(rest);
        const source = { file: place?.[2], line: Number(place?.[1]) || undefined };
        const symbol = rest.slice(0, place?.index);
        return { type: "frame", frame: { module, symbol, inlined: Boolean(inlined), ...source } };
      },
    },
  ],
  longLines: [{ start: /^0x[\dA-F]{8,16}(?:,| \(0x| <unknown)/ }, { start: /^Exception Code:/, end: /\w$/ }],
};
