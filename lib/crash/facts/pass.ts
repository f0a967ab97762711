import { leavesOf } from "../pipelines/parse-pipeline";
import { passesInCommand } from "../pipelines/passes-in-command";
import {
  isInsideMlirPass,
  isManager,
  passClasses,
  passesInAdaptor,
  passInEntries,
} from "../pipelines/running-passes";
import { tiePass } from "../pipelines/tie-pass";
import type { Crash } from "../types";

type PassClues = Pick<Crash, "entries" | "frames" | "command"> & { stated: string | undefined };

/** The innermost pass: as the log names it, else by its flag where that is sure, else by its class. */
export function readPass({ stated, entries, frames, command }: PassClues): string | null {
  const flags = (): string[] => leavesOf(passesInCommand(command ?? "")).map(({ name }) => name);
  const named = stated ?? passInEntries(entries) ?? passClasses(frames)[0];
  if (named && !isManager(named))
    return (
      (/^[A-Z]\w+$/.test(named) ? tiePass(named, [...passesInAdaptor(entries), ...flags()]) : null) ?? named
    );
  if (!isInsideMlirPass(frames)) return null;
  // A stripped build has no name for the pass's frame, but a command with one pass leaves no doubt.
  const [sole, other] = flags();
  return sole && !other && !sole.endsWith("-pipeline") ? sole : null;
}
