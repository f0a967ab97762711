import { messageOf } from "@/lib/model/errors";
import { type Bytes, peek } from "../bytes/peek";

/** `bytes` must be read before the next file is asked for. */
export type PackedFile = { name: string; bytes: Bytes };
export type Unpacked = PackedFile | { name: string; problem: string };

/** Node and the browser each have their own. */
export type Gunzip = (bytes: Bytes) => Bytes;

const HEAD_BYTES = 4096;
/** An archive can be made to hold itself. CI's deepest is a gzipped log in a .tar.gz in a .zip. */
const DEEPEST_PACKING = 6;

// The patterns here read a file's first bytes, one character for each.
/* eslint-disable no-control-regex */
const GZIP = /^\x1f\x8b/;
const ARCHIVES: [RegExp, () => Promise<(bytes: Bytes) => AsyncIterable<PackedFile>>][] = [
  [/^PK(?:\x03\x04|\x05\x06)/, async () => (await import("./unzip")).unzip],
  [/^[^]{257}ustar[\0 ]/, async () => (await import("./untar")).untar],
];
const OTHER_PACKINGS: [RegExp, string][] = [
  [/^\xfd7zXZ/, "xz"],
  [/^\x28\xb5\x2f\xfd/, "zstd"],
  [/^BZh\d1AY/, "bzip2"],
  [/^\x04\x22\x4d\x18/, "lz4"],
  [/^7z\xbc\xaf/, "7-Zip"],
  [/^Rar!\x1a/, "RAR"],
];
// LLVM bitcode, bare and wrapped; MLIR bytecode; SPIR-V; an ELF object file
const COMPILER_INPUT_OR_OUTPUT =
  /^(?:BC\xc0\xde|\xde\xc0\x17\x0b|ML\xefR|\x03\x02\x23\x07|\x7fELF[^]{12}\x01\0)/;
const UTF_16 = /^(?:\xff\xfe|\xfe\xff)/;
const NEVER_IN_TEXT = /[\0-\x06\x10-\x1a\x1c-\x1f]/g;
/* eslint-enable no-control-regex */

/** macOS adds `__MACOSX/` and `._name` to what it packs. Other hidden folders may hold the logs: `.ci/logs`. */
const HIDDEN = /(?:^|\/)(?:__MACOSX\/|\.git\/|\.[^/]*$)/;

export const HOLDS_NO_LOG = "It holds no log.";

/** A log may have a stray control character. One byte in twelve of packed data is one. */
function isBinary(start: string): boolean {
  return !UTF_16.test(start) && (start.match(NEVER_IN_TEXT)?.length ?? 0) > Math.max(2, start.length / 50);
}

function problemWith(start: string): string | null {
  const packing = OTHER_PACKINGS.find(([magic]) => magic.test(start))?.[1];
  if (packing)
    return `It is packed with ${packing}. Unpack it first: only gzip, zip and tar are read as they are.`;
  return isBinary(start)
    ? "It is binary, not a log. Text must be UTF-8, or UTF-16 with a byte-order mark."
    : null;
}

type Options = {
  gunzip: Gunzip;
  /** False for what a folder or an archive holds. A compiler's inputs lie beside logs, and are passed over there. */
  isNamed: boolean;
  /** Gives those inputs too, though they are binary. */
  withInputs?: boolean;
  depth?: number;
};

/** The text files in a file: itself, or what it packs, named `logs.zip/a.log`. Never throws. */
export async function* unpack(file: PackedFile, options: Options): AsyncIterable<Unpacked> {
  const { gunzip, isNamed, depth = 0 } = options;
  const { name } = file;
  const source = file.bytes[Symbol.asyncIterator]();
  try {
    if (depth > DEEPEST_PACKING) throw new Error(`It is packed more than ${DEEPEST_PACKING} times over.`);
    const { head, bytes } = await peek({ [Symbol.asyncIterator]: () => source }, HEAD_BYTES);
    const start = String.fromCharCode(...head);
    const loadReader = ARCHIVES.find(([magic]) => magic.test(start))?.[1];
    if (GZIP.test(start)) {
      yield* unpack({ name, bytes: gunzip(bytes) }, { ...options, depth: depth + 1 });
    } else if (loadReader) {
      for await (const member of (await loadReader())(bytes)) {
        if (HIDDEN.test(member.name)) continue;
        const inner = { name: `${name}/${member.name.replace(/^\.?\//, "")}`, bytes: member.bytes };
        yield* unpack(inner, { ...options, isNamed: false, depth: depth + 1 });
      }
    } else if (!isNamed && COMPILER_INPUT_OR_OUTPUT.test(start)) {
      if (options.withInputs) yield { name, bytes };
    } else {
      const problem = problemWith(start);
      yield problem ? { name, problem } : { name, bytes };
    }
  } catch (error) {
    yield { name, problem: problemOf(error) };
  } finally {
    // A refused file is not read to its end, and would stay open.
    await source.return?.();
  }
}

export function problemOf(error: unknown): string {
  // ENOENT: no such file or directory, stat 'a.log'
  return messageOf(error).replace(/^E[A-Z]+: ([^,]+),.*/s, "$1");
}
