import { isCFamily, isReadBy, type PostedCrash, type Reproducer, type ReproducerFile } from "@/lib/crash";
import { languageOfPath, nameFiles, safeName, type NamedFile } from "./file-names";
import { readInvocations, withoutFlags, type Invocation } from "./read-invocation";

/** A reproducer's files under the names that they download with, and the commands that compile those. */
export type RunPlan = { files: NamedFile[]; invocations: Invocation[]; crash: PostedCrash | null };

/** Flags that name a place to write, a program or library to run, or a folder on the reporter's machine. */
const UNPORTABLE = {
  withValue:
    /^--?(?:o|output|MF|MT|MJ|B|wrapper|specs|load|load-pass-plugin|config|dependency-file|main-file-name|resource-dir|dumpdir|internal-(?:externc-)?isystem|isysroot|sysroot|serialize-diagnostics)$/,
  alone:
    /^(?:@|-o[/.~]|-B.|--?(?:o|output|specs|config|sysroot|load|load-(?:pass|dialect)-plugin|f(?:pass-)?plugin|ld-path|gcc-toolchain|resource-dir|f(?:debug|coverage)-compilation-dir)=|-fuse-ld=.*\/)/,
};

/** What Compiler Explorer adds to each command. Its `-g` stays, since debug information causes crashes too. */
const EXPLORER_FLAGS = {
  alone: /^-(?:-?x86-asm-syntax=intel|fno-verbose-asm|fcolor-diagnostics|fno-crash-diagnostics)$/,
};

const PLACEHOLDER = /^(?:<source>|%s|-|\/dev\/stdin)$/;
const TAKES_A_FILE = /^-(?:include|imacros)$/;

/** The arguments that mean the same on another machine. An input that was redirected becomes an argument. */
export function portableArgs({ args }: Invocation): string[] {
  const portable = withoutFlags(args, UNPORTABLE);
  if (portable.includes("<source>")) return withoutFlags(portable, EXPLORER_FLAGS);
  return portable.filter((arg) => arg !== "<").map((arg) => arg.replace(/^</, ""));
}

function isInput(arg: string, previous = ""): boolean {
  return (
    PLACEHOLDER.test(arg) ||
    (!arg.startsWith("-") && !TAKES_A_FILE.test(previous) && languageOfPath(arg) !== null)
  );
}

/** Points the command's inputs at the files, by name where the names agree and else in order. */
export function withInputs(words: string[], files: NamedFile[]): string[] {
  const inputs = words.filter((arg, index) => isInput(arg, words[index - 1]));
  const unnamed = files
    .map(({ name }) => name)
    .filter((name) => !inputs.some((arg) => safeName(arg) === name));
  if (inputs.length === 0) return [...words, ...unnamed.slice(0, 1)];
  return words.map((arg, index) => {
    if (!isInput(arg, words[index - 1])) return arg;
    return files.find(({ name }) => name === safeName(arg))?.name ?? unnamed.shift() ?? arg;
  });
}

/** A reproducer with no command of its own borrows the crash's, if that tool reads its language. */
function borrowedInvocations(crash: PostedCrash | null, language: string): Invocation[] {
  const invocations = readInvocations(crash?.command ?? "");
  const [first] = invocations;
  const reads = isReadBy(language, first?.tool ?? "");
  return reads || first?.args.some((arg) => languageOfPath(arg) === language) ? invocations : [];
}

/** Clang goes by the extension, so a lone file must keep the one that it crashed under. */
function inCommandedDialect(files: ReproducerFile[], args: string[]): ReproducerFile[] {
  const [file, other] = files;
  const language = languageOfPath(args.findLast((arg, index) => isInput(arg, args[index - 1])) ?? "");
  return file && !other && language && isCFamily(language) && isCFamily(file.language)
    ? [{ ...file, language }]
    : files;
}

export function planRun(reproducer: Reproducer, crashes: PostedCrash[]): RunPlan {
  const crash = crashes.findLast(({ post }) => post === reproducer.post) ?? crashes[0] ?? null;
  const [first] = reproducer.files;
  if (!first) return { files: [], invocations: [], crash };
  const posted = reproducer.command
    ? readInvocations(reproducer.command)
    : borrowedInvocations(crash, first.language);
  const files = nameFiles(inCommandedDialect(reproducer.files, posted[0]?.args ?? []));
  const invocations = posted.map((invocation, index) => {
    const args = portableArgs(invocation);
    const output = index < posted.length - 1 ? ["-o", "-"] : [];
    return { ...invocation, args: [...(index === 0 ? withInputs(args, files) : args), ...output] };
  });
  return { files, invocations, crash };
}
