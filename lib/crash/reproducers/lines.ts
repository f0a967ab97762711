/** Patterns see only the two ends of a long line, which keeps them linear. */
const END_LENGTH = 150;

const anyOf = (...patterns: RegExp[]): RegExp => new RegExp(patterns.map(({ source }) => source).join("|"));

const OUTPUT = anyOf(
  // #3 0x00005 …, 12  clang  0x0001 …, frame #1: 0x…, 0x00007FF6, C:\…
  /^\s*(?:\* )?(?:frame )?#\d+:? +(?:0x|\w\S* \()|^\s*\d+ +\S+ +0x[\da-f]{8}|^0x[\dA-Fa-f]{8,16},? /,
  // a.c:3:7: error: …, <source>(3,7): warning: …, clang: error: …, error[E0080]: …
  /^(?!\s*(?:\/[/*]|;))[^"';]*(?::\d+|\(\d+(?:,\d+)?\)) ?: (?:fatal )?(?:error|warning|note|remark|runtime error)\b/,
  /^(?:[\w.+/-]+: ){0,2}(?:fatal error|error|warning|note|ERROR|LLVM ERROR)(?:\[\w+\])?: /,
  /^In file included from |^\s*\d* +\| +[~^]|^ {2,}\d+ \| |^\^D$|^\s*[~ ]*\^[~ ]*$|^\d+ (?:error|warning)s? (?:and .*)?generated/,
  /^[\w.+/-]+: \S+:\d+: |^\s*Assertion (?:failed|`)|^UNREACHABLE executed|^PLEASE (?:submit|ATTACH)|^Stack dump/,
  /^\s*\d+\.\s+(?:Program arguments|Running pass|<eof>)|^(?:Segmentation fault|Aborted|Program terminated)/,
  /^(?:# |; )?\*\*\* (?:Bad machine code|IR Dump)|^# (?:After|Machine code for)|^\/\/ -----\/\/ IR Dump/,
  // [ 51%] Building, [3/80] Linking, FAILED: a.o, make[1]: ***
  /^\[ *\d+(?:%|\/\d+)\] |^FAILED: |^g?make(?:\[\d+\])?: |^\((?:gdb|lldb)\) |^(?:[\w-]+ ){0,2}(?:clang|LLVM|flang) version \d/,
  // thread 'rustc' panicked at …,   12: 0x7f01 - …, a.rs:2:1: 4:2 error: …
  /^thread '.*panicked|^stack backtrace:|^\s*\d+: +0x[\da-f]+ - |^\S+:\d+:\d+: \d+:\d+ (?:error|warning|note)/,
  // A hex dump or a disassembly: "00000010: 696e 7420 …"
  /^\s*[\da-f]{4,16}:\s+(?:[\da-f]{2,4} ){3}/,
  // The rule that Alive2 prints above its own spelling of the IR
  /^-{40}$/,
  // What the IR verifier says before it echoes the IR: "Instruction does not dominate all uses!"
  /^[A-Z][A-Za-z]+ [\w ',-]{15,}!$/,
);

// $ cat a.c, user@host:~/src$ opt …, [user@host src]# llc …, % clang …, ❯ ls
// The > that closes a type, as in "std::vector<int> v" or "impl<T: Clone> S<T>", ends no prompt.
// Nor does the $ of "$eax = COPY $ecx" or "$f = comdat any" start one.
const PROMPT =
  /^\s*(?:\$ ?(?=[a-z./~])(?![\w.]+(?:, [^=]+)? = )|[%>❯➜] +(?=[a-z./~])|(?!\S*::)(?:\(\S+\) )?(?:\[[^\]]+\]|[^\s<]*[@~][^\s<]*|[^\s<]+:[^\s<]*)(?: [^\s<]+)? ?(?:[$#%]|(?<![-=])>) +|PS [^>]+> *|# (?=cat ))/;

const OPENS_CODE = anyOf(
  // LLVM IR, MLIR and MIR
  /^\s*(?:define|declare) .*@|^\s*(?:target (?:triple|datalayout)|source_filename) =|^; (?:ModuleID|RUN:|Function Attrs)/,
  /^\s*[@%$][\w."$-]+ = (?:type|comdat|[a-z_ ]*(?:global|constant)) |^--- \|$/,
  /^\s*"?(?:builtin\.)?module\b.*\{$|^\s*"?[a-z_]+\.(?:func|module|global)\b.*[@({]|^[#!]\w+ = (?:affine_|#|!)/,
  // The C family
  /^\s*# ?(?:include ?[<"]|define \w|if(?:n?def)? |pragma |import [<"])|^\s*template ?<|^@(?:interface|implementation) /,
  /^\s*(?:(?:export|inline|typedef) )?(?:struct|class|union|enum|namespace|using|module|import|concept) [^.]*[{;<](?: *\/\/.*)?$/,
  /^\s*(?:struct|class|union|enum|namespace) \w+$|^\/\/ ?RUN:/,
  /^\s*(?:void|int|char|short|long|float|double|bool|auto|unsigned|signed|static|extern|const\w*|typedef|inline|volatile|__\w+|\w+_t)\b.*(?:[;{}()]|\(.*,)(?: *\/[/*].*)?$/,
  /^(?:[\w:<>*& ]+[ *&])?[\w:]+ ?\(.*\) ?\{(?:.*\})?$/,
  // Julia, Rust, Swift, Zig, Fortran
  /^using [A-Z][\w, ]*$|^function [\w.!]+\(|^\s*(?:pub |export )?(?:fn|func) \w+.*[{}]$|^#!?\[\w+|^import [A-Z]\w+$/,
  /^\s*(?:program|module|subroutine|PROGRAM|MODULE|SUBROUTINE) \w+(?: ?\(.*\))?$|^(?:integer|real|logical)\b.*:: \w/,
);

const COMMENT = /^\s*(?:\/[/*]|;|![ $])/;
// Indented, ends as a statement does, or is a directive, an attribute, a line of IR or a call
const LIKE_CODE =
  /^\s+\S|[;{}]$|^(?:#[a-z]|\[\[?\w+[^\]]*\]\]?(?: |$)|[%!$]\S+ =|@\w+ .*[=(]|@end|attributes #|end\b|END\b|contains$|\{-#|#-\}|\w+ ?\()/;
const PROSE = anyOf(
  // "This is what…", "and then it is gone", "Stack dump:", "a.c:", "…last week."
  /^[A-Z][a-z']*,? (?:[a-z']+,? ){2}|^(?:[A-Za-z']+,? ){5}|^[A-Z][A-Za-z]+\b.*:$|^[a-z]+ [\w -]+:$|^\S+\.\w+:$|[a-z]{2}[.?]$/,
  // "Reduced LLVM IR", "Test.ll", "into", a rule, or the arrow between a function and its result
  /^(?!End\b|Contains$)[A-Z][a-z]+[\w .-]*(?: \([\w ]+\))?$|^(?:into|to|and|with|or)\b[\w ()]*$|^[-=_*~]{3,}|^=>$/,
  // Markdown, links and headings
  /`|https?:|^(?:\*\*|- |#+ [A-Z]|\d\. |<\/?[a-z]+>)/,
);

export function ends(line: string): string {
  const text = line.trimEnd();
  return text.length > 2 * END_LENGTH ? text.slice(0, END_LENGTH) + text.slice(-END_LENGTH) : text;
}

/** A line that a compiler, a debugger or a build printed. */
export function isOutput(line: string): boolean {
  return OUTPUT.test(ends(line));
}

/** What was typed, if the line starts with a shell's prompt. */
export function afterPrompt(line: string): string | null {
  const prompt = PROMPT.exec(line.slice(0, END_LENGTH))?.[0];
  return prompt === undefined ? null : line.slice(prompt.length);
}

/** A line that prose would not have, and that a file may start with. */
export function opensCode(line: string): boolean {
  return !line.includes("`") && OPENS_CODE.test(ends(line.trimStart()));
}

function isComment(line: string): boolean {
  return COMMENT.test(line.slice(0, END_LENGTH));
}

export function isProse(line: string): boolean {
  return (
    !isComment(line) &&
    !/[;{}](?: *\/[/*].*)?$/.test(ends(line)) &&
    !opensCode(line) &&
    PROSE.test(ends(line))
  );
}

export function looksLikeCode(line: string): boolean {
  return opensCode(line) || isComment(line) || LIKE_CODE.test(ends(line));
}

/** How many of the brackets in `pairs`, such as "{}()", are left open. */
export function bracketBalance(text: string, pairs: string): number {
  return pairs
    .split("")
    .reduce((open, bracket, index) => open + (text.split(bracket).length - 1) * (index % 2 ? -1 : 1), 0);
}
