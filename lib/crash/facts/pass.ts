import { leavesOf } from "../pipelines/parse-pipeline";
import { passesInCommand } from "../pipelines/passes-in-command";
import { isManager, passClasses, passInEntries } from "../pipelines/running-passes";
import { tiePass } from "../pipelines/tie-pass";
import type { DumpEntry, Frame } from "../types";

/** The innermost pass: as an entry names it, else by its flag where that is sure, else by its class. */
export function readPass(
  stated: string | undefined,
  entries: DumpEntry[],
  frames: Frame[],
  command: string | null,
): string | null {
  const named = passInEntries(entries);
  if (named) return named;
  const innermost = stated ?? passClasses(frames)[0];
  // Under a manager with no pass inside it, the frames do not show which pass ran.
  if (!innermost || isManager(innermost)) return null;
  const flags = leavesOf(passesInCommand(command ?? "")).map(({ name }) => name);
  return tiePass(innermost, flags) ?? innermost;
}
