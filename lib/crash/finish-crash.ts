import { familyOf, findTool, toolName } from "@/lib/compilers";
import { splitCommand } from "./commands";
import { type Draft, isSilent, showsLlvm } from "./draft";
import { UNKNOWN_BUILD } from "./facts/build";
import { chooseBuild } from "./facts/choose-build";
import { readEntry } from "./facts/entries";
import { readPass } from "./facts/pass";
import { readSource, readSourcePlace } from "./facts/source";
import { readStatements, type Statements, type Surroundings } from "./facts/surroundings";
import { architectureInCode, architectureOf, targetInCommand } from "./facts/target";
import { modulesOf, renamedTool, toolInCommand, toolInFrames } from "./facts/tool";
import { SOME_LINKER } from "./formats/format";
import { compilerRunBy, findFailedLine, findFailedTarget } from "./formats/jobs";
import { buildFrames } from "./frames/build-frames";
import { isOverflow } from "./frames/is-overflow";
import { type Crash, type Frame, STACK_OVERFLOW } from "./types";

/** Lines between two clues are part of the log when they are this few. */
const LONGEST_GAP = 12;
/** A driver prints its version, target and folder this soon after its summary. */
const TRAILER_LINES = 4;
/** A vendor's build also gives the vendor's address for bug reports. */
const INSTALLED = /(?:^InstalledDir: |submit a bug report to )(\S.*)/;
/** With more crashes, the text's one command is hardly that of each. */
const MOST_SHARING_COMMAND = 20;
const ABORTING = /^_*(?:GI_+)?(?:abort|assert_fail|assert_rtn|wassert)$|^HandleAbort$/;

function showsAbort(frames: Frame[]): boolean {
  return frames.slice(0, 20).some((frame) => ABORTING.test(frame.function ?? ""));
}

function logLines({ lineNumbers }: Draft, lines: string[]): string[] {
  const log: string[] = [];
  lineNumbers.forEach((number, place) => {
    const next = lineNumbers[place + 1] ?? Infinity;
    const end = next - number > LONGEST_GAP ? number + 1 : next;
    for (let index = number; index < end; index++) log.push(lines[index] ?? "");
  });
  return log.filter((line) => !line.startsWith("```"));
}

function trailerLines({ lineNumbers, isProven }: Draft, lines: string[]): string[] {
  const start = (lineNumbers.at(-1) ?? 0) + 1;
  return isProven ? lines.slice(start, start + TRAILER_LINES) : [];
}

function isInLlvm(draft: Draft): boolean {
  if (draft.frames.length > 0) return showsLlvm(draft);
  return !["sanitizer", "panic", "internal-error"].includes(draft.cause?.kind ?? "");
}

/** The command typed above a log that prints none, where only one can be meant. */
function typedCommand(draft: Draft, tool: string | null, text: Surroundings): string | null {
  // What crashed may be the program that the command compiled.
  if (!tool && !isInLlvm(draft)) return null;
  const fits = (found: { tool: string }): boolean =>
    tool ? found.tool === tool : familyOf(found.tool) === "llvm";
  const start = draft.lineNumbers[0] ?? 0;
  const failedLine = findFailedLine({ lines: text.lines, index: start });
  const job = failedLine === undefined ? undefined : compilerRunBy(text.lines[failedLine + 1] ?? "");
  if (job && (fits(job) || (tool && !findTool(job.tool)))) return job.command;
  const commands = text.commands().filter(fits);
  const above = commands.findLast(({ line }) => line < start && start - line <= 2);
  const mayBeAnother = text.crashCount > (isSilent(draft) ? 1 : MOST_SHARING_COMMAND);
  const isSole = !mayBeAnother && new Set(commands.map(({ command }) => command)).size === 1;
  return (above ?? (isSole ? commands[0] : undefined))?.command ?? null;
}

/** A tool that is not in the table is taken to be built on LLVM, unless its crash looks like none of LLVM's. */
function isForeign(draft: Draft, tool: string | null): boolean {
  if (findTool(tool) || showsLlvm(draft)) return false;
  return tool === SOME_LINKER || ["panic", "internal-error"].includes(draft.cause?.kind ?? "");
}

/** The paths of the compiler's own files. The command's other words are the user's, and may name any version. */
function ownPaths(draft: Draft, program: string | undefined, frames: Frame[], log: string[]): string {
  const installed = log.flatMap((line) => INSTALLED.exec(line.slice(0, 1000))?.[1] ?? []);
  return [program, draft.installPath, ...modulesOf(frames), ...installed].join("\n");
}

/** The log's own word counts where the program has some other name: `c++`, `sil-opt`. */
function readTool(draft: Draft, frames: Frame[]): string | null {
  const [run, named] = [toolInCommand(draft.command ?? ""), toolName(draft.tool ?? "")];
  const own = [run, named].find((tool) => findTool(tool) && !findTool(tool)?.isDownstream);
  return own ?? run ?? named ?? toolInFrames(frames);
}

/** opt and llc take their target from the module, and a driver prints its own. */
function statedTarget(tool: string | null, { targets }: Statements): string | null {
  const readsModule = tool === "opt" || tool === "llc";
  const fitting = targets.filter(({ isOfModule }) => tool === null || isOfModule === readsModule);
  return fitting.length === 1 ? (fitting[0]?.triple ?? null) : null;
}

export function finishCrash(draft: Draft, text: Surroundings): Crash {
  const { frames, framesCut } = buildFrames(draft.frames, text.demangle);
  const entries = (draft.listsInnermostFirst ? draft.entries.toReversed() : draft.entries).map(readEntry);
  const log = logLines(draft, text.lines);
  const withTrailer = [...log, ...trailerLines(draft, text.lines)];
  const own = readStatements(withTrailer);

  const shownTool = readTool(draft, frames);
  const command = draft.command || typedCommand(draft, shownTool, text);
  const words = splitCommand(command ?? "");
  const tool = renamedTool(shownTool, frames) ?? shownTool ?? toolName(words[0] ?? "");
  const pass = readPass({ stated: draft.pass, entries, frames, command });

  const backEnd = architectureInCode(pass, frames);
  const stated = statedTarget(tool, own) ?? statedTarget(tool, text);
  // In an offloading build the driver's target is the host's, and the crash may be the device's.
  const target =
    targetInCommand(words, tool) ?? (backEnd && backEnd !== architectureOf(stated) ? null : stated);

  const { kind = "signal", message = null, location } = draft.cause ?? {};
  const hasLocation = Boolean(location?.file ?? location?.function);
  const signal = showsAbort(frames) ? "SIGABRT" : (draft.signal ?? null);
  const hasOverflowed =
    kind === "signal" && signal !== "SIGABRT" && (draft.hasOverflowed ?? isOverflow(frames));
  const source = readSource({ words, entries, pointedAt: draft.source });
  // A quiet Make prints no command, and only its target tells one silent death from another.
  const madeFile =
    !source &&
    isSilent(draft) &&
    findFailedTarget({ lines: text.lines, index: draft.lineNumbers.at(-1) ?? 0 });
  return {
    kind,
    message: hasOverflowed ? STACK_OVERFLOW : message,
    signal,
    location: hasLocation
      ? { file: location?.file ?? null, line: location?.line ?? null, function: location?.function ?? null }
      : null,
    entries,
    frames,
    framesCut,
    command,
    source,
    sourcePlace: readSourcePlace(entries, draft.sourcePlace) ?? (madeFile || null),
    leftFiles: [],
    tool,
    build: isForeign(draft, tool)
      ? UNKNOWN_BUILD
      : chooseBuild({
          tool,
          paths: ownPaths(draft, words[0] ?? draft.tool, frames, withTrailer),
          printed: own.builds,
          banners: text.builds,
          mentions: text.mentionedBuilds,
        }),
    target: target ?? backEnd,
    architecture: backEnd ?? architectureOf(target),
    pass,
    log: log.join("\n"),
  };
}
