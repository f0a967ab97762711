// unrecognizable insn: (insn 7 6 8 2 (set (reg:QI 71) (rotate:QI (reg:QI 72) (const_int 3))) "a.c":4:2 -1
const BAD_INSN = /^([a-z ]+): \(\w*insn\S* [\d ]+(\(.*)/;
// (reg/v:SI      (const_int
const EXPRESSION = /^\((\w+)(?:\/\w)*(?::(\w+))?/;
/** A set from one of these is a plain move, which its destination tells from other moves. */
const OPERAND = /^(?:reg|subreg|mem|const\w*|symbol_ref|label_ref)$/;

/** What follows the bracketed expression that the text starts with. */
function afterExpression(text: string): string {
  let depth = 0;
  for (let index = 0; index < text.length; index++) {
    if (text[index] === "(") depth++;
    else if (text[index] === ")" && --depth === 0) return text.slice(index + 1).trimStart();
  }
  return "";
}

/**
 * The mode and operation of the instruction that GCC could not handle, as LLVM's `Cannot select` gives them:
 * "unrecognizable insn: QI = rotate". Null for any other message.
 */
export function summarizeInsn(message: string): string | null {
  const [, failure, pattern] = BAD_INSN.exec(message) ?? [];
  if (!pattern) return null;
  const first = pattern.replace(/^\(parallel \[ ?/, "");
  const destination = first.startsWith("(set ") ? first.slice("(set ".length) : null;
  const source = destination === null ? first : afterExpression(destination);
  const [, code = "", sourceMode] = EXPRESSION.exec(source) ?? [];
  const [, target, mode = sourceMode ?? "void"] = EXPRESSION.exec(destination ?? "") ?? [];
  // An unspec's name comes after its operands.
  const operands = source.slice(0, source.length - afterExpression(source).length);
  const name = code.startsWith("unspec") ? /\] (\w+)\)$/.exec(operands)?.[1] : undefined;
  const operation = target && OPERAND.test(code) ? `move.${code}.to.${target}` : (name ?? code);
  return `${failure}: ${mode} = ${operation}`;
}
