import type { Reproducer } from "@/lib/crash";

const MOST_REPRODUCERS = 2;
const LONGEST_SOURCE = 20_000;
const MOST_CONSTRUCTS = 40;

/** What an input asks of the compiler, as opposed to what its author named. The first group is kept. */
const CONSTRUCTS = [
  // @llvm.vp.merge.nxv8i16, without its types
  /@(llvm(?:\.(?!(?:nxv|[vp])\d|b?[if]\d+\b)\w+)+)/g,
  // %0 = vector.bitcast %1, and "tosa.add"(%0)
  /(?:^[ \t]*|= )"?([a-z]\w+\.[a-z][\w.]+)[ "(\n]/gm,
  // %0 = shufflevector <4 x i8> ...
  /^[ \t]*%[\w.]+ = (?:tail )?([a-z]+) /gm,
  // __builtin_memcmp, __is_same, _BitInt
  /\b(__\w{3,}|_[A-Z][a-z]\w+)\b/g,
  // __attribute__((vector_size(8))), [[assume(x)]]
  /(?:__attribute__ ?\(\(|\[\[(?:\w+::)?)(\w+)/g,
  // #pragma omp parallel
  /# ?pragma (\w+(?: \w+)?)/g,
  /\b(concept|requires|co_\w+|const(?:eval|expr|init)|decltype|friend|goto|union|enum|asm|virtual|operator|vscale|bfloat|half|fp128|atomic|volatile)\b/g,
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
