import { isCFamily } from "./language";
import type { Snippet } from "./snippets";

const PATCH = /^(?:diff --git |@@ -\d|Index: \S+\n===|--- \S.*\n\+\+\+ )/m;
const CHANGED_LINE = /^[+-](?![+-])/gm;
const OTHER_TAGS =
  /^(?:diff|patch|cmake|python|py|json|dockerfile|make|makefile|toml|javascript|js|gdb|suggestion|sql|xml|ini)$/i;

/** The names that LLVM's, Clang's and MLIR's own code is written with. */
const COMPILER_API =
  /\b(?:dyn_cast\w*|isa|(?<![_\w])cast(?:_or_null)?) ?<|\b(?:llvm_unreachable|LLVM_DEBUG|report_fatal_error|SDValue|SDNode|SmallVector\w*|ArrayRef|StringRef|APInt|APFloat|QualType|SourceLocation|Machine(?:Instr|Function|BasicBlock|Operand)|IRBuilder|DataLayout|LogicalResult|ExprResult|MC(?:Inst|Expr|Symbol)|BuildMI|Subtarget|[A-Z]\w+(?:Decl|Expr|Inst|Stmt) [*&])|\b(?:llvm|clang|mlir|ISD|MVT|Intrinsic|Instruction|diag|Sema|RISCV|X86|AArch64|AMDGPU|TargetOpcode)::|\b(?:DAG|Builder|rewriter|CGF|CGM|TLI|MRI|SemaRef)\.|(?:->|\.)(?:get|is|has|set)[A-Z]\w+\(|\bassert\(.{0,200}&&\s*"/g;
// getNumOperands, SuperNode, m_input
const LONG_NAME = /\b(?:[A-Za-z]{1,30}[a-z][A-Z][a-z]\w*|m_\w+)/g;
const DECLARED_NAME = /\b(?:struct|class|union|enum|typename|using|concept|namespace|int|void|auto) (\w+)/g;
const PROGRAM = /^\s*#\s*include\b|\bmain ?\(/m;
// llvm/lib/IR/Value.cpp, or a link to a line of it
const SOURCE_PLACE = /\b(?:llvm|clang|mlir|lld|flang)\/(?:lib|include)\/\S+|\b[A-Z]\w+\.(?:cpp|td)\b/;

// "…which is compiled to:", "After opt:", "Expected output", "As a workaround, use:"
const INTRODUCES_OTHER =
  /\b(?:(?:compil|transform|optimi[sz]|lower|convert|fold|turn|vectoriz|simplifi|canonicaliz|expand)e?[sd] (?:\w+ )?(?:in)?to|becomes|(?:generat|produc|emitt?|yield|giv|output|print)(?:e?s|ed|ing)|results? in|(?:we|I) get|^\W*(?:after|output|expected|actual|result|workaround)|work[- ]?around)\b[^.\n]{0,60}$/im;
const INTRODUCES_INPUT =
  /\b(?:reduc|repro|crash|test ?case|input|assert|ICE\b|segfault|trigger|following code|this code)/i;

/** A patch, a build script, or compiler source that somebody quotes to explain the bug. */
export function isNeverInput(
  { text, tag, intro }: Pick<Snippet, "text" | "tag" | "intro">,
  language: string,
): boolean {
  if (OTHER_TAGS.test(tag) || PATCH.test(text)) return true;
  if ((text.match(CHANGED_LINE)?.length ?? 0) > 0 && !/^[^ +\-\n]/m.test(text)) return true;
  if (language === "tablegen") return !/-tblgen|^include "/m.test(`${intro}\n${text}`);
  if (!isCFamily(language) || PROGRAM.test(text)) return false;

  const names = new Set(text.slice(0, 20_000).match(COMPILER_API));
  const sureNames = [...names].filter((name) => !/^(?:->|\.)/.test(name));
  const definesTypes = /^(?:struct|class|template|namespace)\b/m.test(text);
  if (definesTypes) return sureNames.length >= 2 && !INTRODUCES_INPUT.test(intro);
  return sureNames.length > 0 || names.size >= 2 || (names.size > 0 && SOURCE_PLACE.test(intro));
}

/** Test cases declare their few short names. Code that leans on many long ones is quoted from some project. */
export function looksQuoted(text: string): boolean {
  if (PROGRAM.test(text)) return false;
  const code = text.slice(0, 20_000).replace(/\/\/.*/g, "");
  const declared = new Set([...code.matchAll(DECLARED_NAME)].map(([, name]) => name));
  return new Set(code.match(LONG_NAME)?.filter((name) => !declared.has(name))).size >= 3;
}

/** What the words before it call a compiler's result, or a way around the bug. */
export function isIntroducedAsOther(intro: string): boolean {
  const last = intro.slice(intro.lastIndexOf("\n") + 1).replace(/[\s.:]+$/, "");
  return INTRODUCES_OTHER.test(last) && !INTRODUCES_INPUT.test(last);
}

export function isIntroducedAsInput(intro: string): boolean {
  return INTRODUCES_INPUT.test(intro);
}
