/** Archives hide addresses by rewriting every "@": pipermail as " at ", HyperKitty as "(a)". These were code. */
const HIDDEN_AT_SIGNS = [
  // memcpy at plt, abort at GLIBC_2.2.5, x at GOTPCREL(%rip), foo at toc@ha
  /(?<=\w)(?: at |\(a\))(?=(?:plt|PLT|got|GOT\w*|[DN]?TPOFF|TLS[A-Z]+|PAGE(?:OFF)?|toc|(?:rel|abs|gotpcrel)32|(?:GLIBC|GLIBCXX|CXXABI|LLVM)_\d)\b)/g,
  // this=this at entry=0x1
  /(?<=\w)(?: at |\(a\))(?=entry=)/g,
  // /opt/homebrew/opt/llvm at 17/bin
  /(?: at |\(a\))(?=\d[\d.]{0,8}\/)(?<=\/[\w+-]{1,30}(?: at |\(a\)))/g,
  // ?run at Pass at llvm@@QEAAXXZ
  / at (?=(?:\w{1,80} at ){0,8}\w{1,80}@@[A-Z\d]{2})/g,
  // " at .str = private constant", at the start of a line of IR
  /^ at (?=[\w.$-]+ = )/gm,
];

const FOOTERS = [
  // _______________________________________________ \n llvm-bugs mailing list
  /^_{20,80} {0,9}\n.{1,80} mailing list\b/m,
  /^-- {0,9}\n(?:You are receiving this mail because|You received this message because|Configure bugmail)/m,
];
const FOOTER_LENGTH = 1_000;

export function restoreAtSigns(text: string): string {
  return HIDDEN_AT_SIGNS.reduce((restored, pattern) => restored.replace(pattern, "@"), text);
}

/** Drops what the list or the tracker added below the message. */
export function withoutFooter(text: string): string {
  const from = text.length > FOOTER_LENGTH ? text.lastIndexOf("\n", text.length - FOOTER_LENGTH) + 1 : 0;
  const starts = FOOTERS.map((footer) => text.slice(from).search(footer)).filter((start) => start >= 0);
  return text.slice(0, from + Math.min(text.length, ...starts)).trimEnd();
}
