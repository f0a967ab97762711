import type { DumpEntry, Frame } from "../types";
import { leavesOf, parsePipeline } from "./parse-pipeline";

/** These run other passes, and do no work of their own. */
const MANAGER =
  /Pass ?Manager|PassAdaptor|PassModel|RepeatedPass|WrapperPass$|^(?:MachineFunctionPass|CGPassManager|CallGraph Pass Manager|SelectionDAGISelLegacy|Pass)$|\(.*\)$/;

// Running pass 'Foo Folder' on function '@f'      Running pass "sroa<modify-cfg>" on function "f"
const PASS_ENTRY = /^Running pass (?:'(.+)'|"(.+)")$|^While running pass \w+ "(\w+)"/s;

/** The passes that the `Stack dump:` entries name, outermost first, managers included. */
function namesInEntries(entries: DumpEntry[]): string[] {
  return entries.flatMap(({ step }) => {
    const [, legacy, modern, swift] = PASS_ENTRY.exec(step) ?? [];
    // A legacy pass's name is a phrase, whose brackets nest nothing.
    return legacy?.replace(/\)$/, ") ") ?? modern?.replace(/<[^()]*>$/, "") ?? swift ?? [];
  });
}

/** The passes inside the adaptor that the innermost entry names: `cgscc(function-attrs)`. */
export function passesInAdaptor(entries: DumpEntry[]): string[] {
  const name = namesInEntries(entries).at(-1) ?? "";
  return name.endsWith(")") ? [...new Set(leavesOf(parsePipeline(name)).map((pass) => pass.name))] : [];
}

/** The pass that the innermost entry names, by itself or alone in an adaptor. */
export function passInEntries(entries: DumpEntry[]): string | null {
  const [sole, other] = passesInAdaptor(entries);
  const name = sole && !other ? sole : namesInEntries(entries).at(-1);
  return name && !MANAGER.test(name) ? name.trim() : null;
}

// llvm::detail::PassModel<llvm::Function, llvm::DSEPass, ...>::run, which outlives the inlining of the pass's own `run`.
const PASS_MODEL =
  /^llvm::detail::PassModel<[^,]{1,80}, ?(?:\(anonymous namespace\)::|`anonymous namespace'::)?([\w:]+)/;
const PASS_METHOD = /^runOn(?:Operation|Function|MachineFunction|Module|Loop|SCC)$/;
// The next frame out from a legacy or MLIR pass.
const PASS_CALLER = /^llvm::(?:MachineFunctionPass::runOnFunction|FPPassManager::runOnFunction)$/;

function classIn(frame: Frame, caller: Frame | undefined): string | null {
  if (!frame.function?.includes("::run")) return null;
  if (frame.function === "llvm::detail::PassModel::run") {
    return (
      PASS_MODEL.exec(frame.symbol ?? "")?.[1]
        ?.split("::")
        .at(-1) ?? null
    );
  }
  const [owner = "", method = ""] = frame.function.split("::").slice(-2);
  if (method === "run") return /Pass(?:Adaptor)?$/.test(owner) ? owner : null;
  if (!PASS_METHOD.test(method)) return null;
  // A helper class may have a `runOnFunction` too.
  const isPass =
    frame.function.endsWith("runOnOperation") ||
    PASS_CALLER.test(caller?.function ?? "") ||
    /PassManager/.test(caller?.function ?? "");
  return isPass ? owner : null;
}

// llvm::LoopVectorizePass::processLoop, and no constructor or destructor
const PASS_MEMBER = /(?:^|::)([A-Z]\w{1,80}(?<!Function|Module|Loop|Operation)Pass)::[a-z]\w*$/;

/** A backtrace that was cut above the pass's `run` may still show another of its methods. */
function classInExcerpt(frames: Frame[]): string[] {
  const member = frames.findLast((frame) => frame.function?.includes("Pass::"))?.function;
  const name = PASS_MEMBER.exec(member ?? "")?.[1];
  return name ? [name] : [];
}

/** MLIR's pass manager, and the drivers that only a pass calls. */
const INSIDE_MLIR_PASS =
  /OpToOpPassAdaptor::run$|^mlir::apply(?:Patterns|PartialConversion|FullConversion)|PatternApplicator::/;

/** Whether some MLIR pass was running, as opposed to the parser, the verifier or the printer. */
export function isInsideMlirPass(frames: Frame[]): boolean {
  const names = frames.map((frame) => frame.function ?? "");
  return names.some((name) => INSIDE_MLIR_PASS.test(name)) && !names.includes("mlir::verify");
}

/** The classes of the passes and managers on the stack, innermost first. */
export function passClasses(frames: Frame[]): string[] {
  const classes = frames
    .map((frame, index) => classIn(frame, frames[index + 1]))
    .filter((name) => name !== null);
  if (classes.length === 0) return classInExcerpt(frames);
  return classes.filter((name, index) => name !== classes[index - 1]);
}

export function isManager(name: string): boolean {
  return MANAGER.test(name);
}
