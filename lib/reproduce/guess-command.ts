import { isCFamily, type Crash, type ReproducerFile } from "@/lib/crash";
import { isInBackEnd } from "./crash-title";

// "crashes with -std=c++20", "compile it at `-O2`"
const DRIVER_FLAG =
  /(?<=^|[\s`'"(])(?:-O[0-3sz]|--?std=[\w+]+|-f[a-z][\w-]{3,}(?:=[\w,+-]+)?|-m(?:arch|cpu)=[\w.+-]*\w|--target=[\w.-]*\w)(?=$|[\s`'",.)])/g;
const LLC_FLAG =
  /(?<=^|[\s`'"(])(?:-O[0-3]|--?(?:mtriple|mcpu|mattr)=[\w,.+-]*\w|-global-isel)(?=$|[\s`'",.)])/g;
const OPT_FLAG = /(?<=^|[\s`'"(])--?passes=["']?[\w,<>()=;-]*[\w>)]/g;
const MLIR_PASS_FLAG = /(?<=^|[\s`'"(])--?[a-z]{3,}(?:-[a-z\d]+)*(?=$|[\s`'",.)])/g;
const MOST_FLAGS = 12;

/** Flags without which the compiler skips the code in question. */
const ASKED_FOR_BY_SOURCE: [RegExp, string][] = [
  [/#\s*pragma omp|!\$omp/i, "-fopenmp"],
  [/#\s*pragma acc|!\$acc/i, "-fopenacc"],
];

function flagsIn(words: string, flag: RegExp): string[] {
  const found = (words.match(flag) ?? []).map((text) => text.replace(/["']/, ""));
  return [...new Set(found)].slice(0, MOST_FLAGS);
}

function guessForIr(crash: Crash | null, words: string): string[] {
  const passes = flagsIn(words, OPT_FLAG).slice(0, 1);
  if (passes.length > 0) return ["opt", ...passes];
  if ((crash && isInBackEnd(crash)) || /\bllc\b/.test(words)) return ["llc", ...flagsIn(words, LLC_FLAG)];
  return ["opt", /^[a-z][a-z\d-]+$/.test(crash?.pass ?? "") ? `-passes=${crash?.pass}` : "-O2"];
}

/** A command for a reproducer that came with none. `words` are what its author wrote around it. */
export function guessCommand(file: ReproducerFile, crash: Crash | null, words: string): string[] {
  const { language, text } = file;
  if (language === "llvm") return guessForIr(crash, words);
  if (language === "mlir") return ["mlir-opt", ...flagsIn(words, MLIR_PASS_FLAG)];
  if (language !== "fortran" && !(isCFamily(language) && /^(?:c|cpp|objective-c|opencl)$/.test(language)))
    return [];
  const said = flagsIn(words, DRIVER_FLAG);
  const implied = ASKED_FOR_BY_SOURCE.flatMap(([mark, flag]) => (mark.test(text) ? [flag] : []));
  if (crash?.pass && !said.some((flag) => flag.startsWith("-O"))) implied.push("-O2");
  if (language === "cpp" && !said.some((flag) => flag.includes("std="))) implied.push("-std=c++2b");
  const program = language === "fortran" ? "flang" : language === "cpp" ? "clang++" : "clang";
  return [program, ...new Set([...said, ...implied])];
}
