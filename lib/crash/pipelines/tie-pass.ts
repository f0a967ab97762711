/** Words that a class has and its flag lacks, or the other way round. */
const FILLER = new Set([
  "pass",
  "legacy",
  "impl",
  "base",
  "convert",
  "conversion",
  "lower",
  "lowering",
  "and",
  "op",
  "ops",
]);

// SLPVectorizerPass -> SLP, Vectorizer, Pass      gpu-to-llvm -> gpu, to, llvm
const WORD = /[A-Z]+\d*(?![a-z])|[A-Z]?[a-z]+\d*|\d+/g;

function wordsOf(name: string): string[] {
  const words = name.slice(0, 120).match(WORD) ?? [];
  return words.map((word) => word.toLowerCase()).filter((word) => !FILLER.has(word));
}

/** Whether the text is the start of each word in turn: `mergefunc` of merge, functions. */
function abbreviates(text: string, words: string[]): boolean {
  let ends = new Set([0]);
  for (const word of words) {
    const next = new Set<number>();
    for (const start of ends) {
      for (let length = 1; length <= word.length && text[start + length - 1] === word[length - 1]; length++) {
        next.add(start + length);
      }
    }
    ends = next;
  }
  return ends.has(text.length);
}

const STEM_LENGTH = 7;

function stems(words: string[]): string {
  return words
    .map((word) => word.replace(/s$/, "").slice(0, STEM_LENGTH))
    .sort()
    .join();
}

/** How a class's words may fit a flag's, the surest first. */
const FITS: ((className: string[], flag: string[]) => boolean)[] = [
  (className, flag) => className.join("") === flag.join(""),
  (className, flag) => abbreviates(flag.join(""), className),
  // EmptyTensorElimination and eliminate-empty-tensors
  (className, flag) => stems(className) === stems(flag),
  // LoopUnroll and affine-loop-unroll
  (className, flag) => className.length > 1 && className.every((word) => flag.includes(word)),
];

/** The flag, among those of a command, that names a pass's class. Null where none or several do. */
export function tiePass(className: string, flags: string[]): string | null {
  const words = wordsOf(className);
  if (words.length === 0) return null;
  const candidates = [...new Set(flags)].map((flag) => ({ flag, words: wordsOf(flag) }));
  for (const fits of FITS) {
    const [first, second] = candidates.filter((candidate) => fits(words, candidate.words));
    if (first) return second ? null : first.flag;
  }
  return null;
}
