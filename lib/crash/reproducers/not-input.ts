import { isCFamily } from "./language";
import type { Snippet } from "./snippets";

const PATCH = /^(?:diff --git |@@ -\d|Index: \S+\n===|--- \S.*\n\+\+\+ )/m;
const CHANGED_LINE = /^[+-](?![+-])/gm;
const OTHER_TAGS =
  /^(?:diff|patch|cmake|python|py|json|dockerfile|make|makefile|toml|javascript|js|gdb|suggestion|sql|xml|ini)$/i;

/** The names that LLVM's, Clang's and MLIR's own code is written with. */
const COMPILER_API =
  /\b(?:dyn_cast\w*|isa|(?<![_\w])cast(?:_or_null)?) ?<|\b(?:llvm_unreachable|LLVM_DEBUG|report_fatal_error|SDValue|SDNode|SmallVector\w*|ArrayRef|StringRef|APInt|APFloat|QualType|SourceLocation|Machine(?:Instr|Function|BasicBlock|Operand)|IRBuilder|DataLayout|LogicalResult|ExprResult|MC(?:Inst|Expr|Symbol)|BuildMI|Subtarget|[A-Z]\w+(?:Decl|Expr|Inst|Stmt) [*&])|\b(?:llvm|clang|mlir|ISD|MVT|Intrinsic|Instruction|diag|Sema|RISCV|X86|AArch64|AMDGPU|TargetOpcode)::|\b(?:DAG|Builder|rewriter|CGF|CGM|TLI|MRI|SemaRef)\.|(?:->|\.)(?:get|is|has|set)[A-Z]\w+\(|\bassert\(.{0,200}&&\s*"/g;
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
  { text, tag, lead }: Pick<Snippet, "text" | "tag" | "lead">,
  language: string,
): boolean {
  if (OTHER_TAGS.test(tag) || PATCH.test(text)) return true;
  if ((text.match(CHANGED_LINE)?.length ?? 0) > 0 && !/^[^ +\-\n]/m.test(text)) return true;
  if (language === "tablegen") return !/tblgen|tablegen/i.test(lead + text);
  if (!isCFamily(language) || PROGRAM.test(text)) return false;

  const names = new Set(text.slice(0, 20_000).match(COMPILER_API));
  const sureNames = [...names].filter((name) => !/^(?:->|\.)/.test(name));
  const definesTypes = /^(?:struct|class|template|namespace)\b/m.test(text);
  if (definesTypes) return sureNames.length >= 2 && !INTRODUCES_INPUT.test(lead);
  return sureNames.length > 0 || names.size >= 2 || (names.size > 0 && SOURCE_PLACE.test(lead));
}

/** What the words before it call a compiler's result, or a way around the bug. */
export function isIntroducedAsOther(lead: string): boolean {
  const last = lead.slice(lead.lastIndexOf("\n") + 1).replace(/[\s.:]+$/, "");
  return INTRODUCES_OTHER.test(last) && !INTRODUCES_INPUT.test(last);
}

export function isIntroducedAsInput(lead: string): boolean {
  return INTRODUCES_INPUT.test(lead);
}
