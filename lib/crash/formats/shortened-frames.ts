import type { Format } from "./format";
import { readSymbolized } from "./llvm-frames";
import { splitSymbolAndSource } from "./source-location";

// A qualified name, a call, or a name and its source. `#123 fixes this` is none of them.
const SYMBOL = /^(?:(?:void|bool|auto) )?(?:\(anonymous namespace\)::|\w+(?:::|\(|<|\s+\S+\.\w+:\d))/;

/** Frames from which a person removed the address or the `#`. ThreadSanitizer prints no address either. */
export const shortenedFrames: Format = {
  markers: ["llvm::", "clang::", "mlir::"],
  isAlwaysRead: true,
  anchor: /#\d{1,3} \w{1,40}::/,
  rules: [
    {
      // #9 llvm::Foo::run(...) Foo.cpp:12  <-- here      14 0x00000000030504c2 llvm::Foo::run
      pattern: /^(?:#(\d{1,3}):?|(\d{1,3})\s+0x[\da-f]{8,16})\s+(\S.*)$/s,
      read: ([, hashed, bare, rest = ""]) => {
        if (!SYMBOL.test(rest.slice(0, 500))) return null;
        const frame = readSymbolized(rest.split(/ (?:<-|←|\/\/ )/, 1)[0]?.trimEnd() ?? "");
        const source = splitSymbolAndSource(frame.symbol?.trimEnd() ?? "");
        return { type: "frame", frame: { number: Number(hashed ?? bare), ...frame, ...source } };
      },
    },
  ],
};
