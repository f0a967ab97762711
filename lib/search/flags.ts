/** What starts with a dash and is a compiler's flag or a number, and no negation. */
const FLAGS = [
  // "--verify", "-1", "-mcpu=sm_75", "-emit-llvm"
  /^-(?:\P{L}|[^:]*[-=])/u,
  // "-O2", "-Os", "-O2/3", "-g", "-S"
  /^-(?:O(?:fast|[sgz])?|[gSc])(?!\p{L})/u,
  // "-Wshadow", but not "-Windows"
  /^-W(?!indows|eb|asm)[a-z]+$/,
  /^-(?:cc1|Xclang|m(?:llvm|sse|avx|\d)|f(?:lto|openmp|modules|blocks|exceptions|pic|PIC|sycl))/,
];

export const isFlag = (typed: string): boolean => FLAGS.some((flag) => flag.test(typed));

/** "-fwrapv" is a flag and "-flang" a negation, and nothing in their form says so. */
export const mayBeFlag = (typed: string): boolean => /^-[fmgpDWXx]/.test(typed);
