import type { Reproducer } from "@/lib/crash";
import { hashText } from "@/lib/signature";

const MOST_REPRODUCERS = 2;
const LONGEST_SOURCE = 20_000;
const MOST_CONSTRUCTS = 40;

/** What an input asks of the compiler, as opposed to what its author named. The first group is kept. */
const CONSTRUCTS = [
  // @llvm.vp.merge.nxv8i16, without its types
  /@(llvm(?:\.(?!(?:nxv|[vp])\d|b?[if]\d+\b)\w+)+)/g,
  // %0 = vector.bitcast %1, and "tosa.add"(%0)
  /(?:^[ \t]*|= )"?([a-z]\w+\.[a-z][\w.]+)[ "(\n]/gm,
  // __builtin_memcmp, __is_same, _BitInt
  /\b(__\w{3,}|_[A-Z][a-z]\w+)\b/g,
  // __attribute__((vector_size(8))), [[assume(x)]]
  /(?:__attribute__ ?\(\(|\[\[(?:\w+::)?)(\w+)/g,
  // #pragma omp parallel
  /# ?pragma (\w+(?: \w+)?)/g,
];

/** The intrinsics, operations, attributes, builtins and pragmas in a report's inputs. */
export function constructsOf(reproducers: Reproducer[]): string[] {
  const source = reproducers
    .filter(({ files }) => files.length > 0)
    .slice(0, MOST_REPRODUCERS)
    .flatMap(({ files }) => files.map(({ text }) => text.slice(0, LONGEST_SOURCE)))
    .join("\n");
  const found = CONSTRUCTS.flatMap((pattern) => [...source.matchAll(pattern)].map(([, name = ""]) => name));
  return [...new Set(found.map((name) => name.slice(0, 80)))].slice(0, MOST_CONSTRUCTS);
}

/** Unrelated reports share an input as short as `int main() {}`. */
const SHORTEST_TELLING_SOURCE = 40;
const MOST_FINGERPRINTS = 4;

/** Equal for inputs that differ only in their spacing. */
export function fingerprintsOf(reproducers: Reproducer[]): string[] {
  return reproducers
    .map(({ files }) => files.map(({ text }) => text.slice(0, LONGEST_SOURCE).replaceAll(/\s+/g, "")).join())
    .filter((source) => source.length >= SHORTEST_TELLING_SOURCE)
    .slice(0, MOST_FINGERPRINTS)
    .map(hashText);
}
