import { findTool, toolName } from "@/lib/compilers";
import { baseName } from "@/lib/model/base-name";
import { splitCommand } from "./commands";
import { type Draft, hasStack } from "./draft";
import { readSource } from "./facts/source";
import { toolInCommand, toolInFrames } from "./facts/tool";
import { type Closing, type Facts, SOME_LINKER, WITNESSES } from "./formats/format";

type Account = Facts & Partial<Pick<Draft, "frames"> & Pick<Closing, "driverName">>;

const FRAMES_SEARCHED = 300;
/** A draft is compared with many later lines, and its command may be long. */
const SOURCES = new WeakMap<Account, { command: string | undefined; source: string | null }>();

function toolOf({ command = "", tool = "", frames = [] }: Account): string | null {
  const named = (): { module: string | null; function: string | null; file: null }[] =>
    frames.slice(-FRAMES_SEARCHED).map(({ module = null, symbol }) => ({
      module,
      function: symbol?.split("(", 1)[0] ?? null,
      file: null,
    }));
  return toolInCommand(command) ?? toolName(tool) ?? toolInFrames(named());
}

/** Whether two accounts are surely of different programs. */
export function areOtherTools(earlier: Account, later: Account): boolean {
  const [first, second] = [toolOf(earlier), toolOf(later)];
  if (!first || !second || findTool(second)?.isDownstream) return false;
  if (first === SOME_LINKER || second === SOME_LINKER)
    return ![first, second].every((tool) => /ld|link/.test(tool));
  if (!findTool(first) && first === toolName(later.driverName ?? "")) return false;
  // People rename their builds: `clangtk`, `armclang`.
  return !first.includes(second) && !second.includes(first);
}

/** `a` for src/a.c, a.o and a.c.o. */
const stemOf = (file: string): string => baseName(file).split(".", 1)[0] ?? "";

function sourceOf(account: Account): string | null {
  const { command, source: pointedAt } = account;
  if (!command) return pointedAt ?? null;
  let known = SOURCES.get(account);
  if (known?.command !== command) {
    known = { command, source: readSource({ words: splitCommand(command), entries: [], pointedAt }) };
    SOURCES.set(account, known);
  }
  return known.source;
}

/** Null where either side names no file. */
export function isSameFile(draft: Draft, closing: Closing & Facts): boolean | null {
  const [own, closer] = [sourceOf(draft), sourceOf(closing)];
  if (own && closer) return baseName(own) === baseName(closer);
  // Automake calls the object libx_la-a.lo.
  return own && closing.output ? stemOf(closing.output).endsWith(stemOf(own)) : null;
}

const rankOf = (witness: Closing["witness"]): number => (witness ? WITNESSES.indexOf(witness) : -1);

/** Whether a driver's, a shell's or a build tool's line can only be about another run than the draft's. */
export function tellsOfAnother(draft: Draft, closing: Closing & Facts): boolean {
  if (!closing.witness) return closing.provesCrash && areOtherTools(draft, closing);
  if (rankOf(closing.witness) <= rankOf(draft.witness)) return true;
  if ((closing.jobLine ?? -1) > (draft.lineNumbers.at(-1) ?? Infinity)) return true;
  // A compiler that has reported its own failure exits in good order.
  const hasReported = ["panic", "internal-error"].includes(draft.cause?.kind ?? "");
  if (hasReported && closing.provesCrash && closing.signal === "SIGSEGV") return true;
  if (areOtherTools(draft, closing)) return true;
  // A driver that outlived its compiler is not what the shell saw die, unless the file shows that it is.
  const namesItsOwn =
    closing.witness === "shell" && closing.provesCrash && draft.isProven && !hasStack(draft);
  return !(isSameFile(draft, closing) ?? !namesItsOwn);
}
