import { existsSync } from "node:fs";
import { homedir } from "node:os";
import path from "node:path";
import { readCrashes } from "@/lib/crash";
import { caseFromLeftFile, caseFromLog, type Surroundings } from "@/lib/diagnose";
import { settings } from "@/lib/settings";
import { readLogs } from "../read-logs";
import { type OpenFolders, placeCrashes } from "./build-folders";
import type { ReadCase } from "./stored-case";

function surroundings(file: string, entered: OpenFolders = []): Surroundings {
  const near = [path.dirname(path.resolve(file)), process.cwd()];
  const folders = [...entered.flatMap((folder) => near.map((base) => path.resolve(base, folder))), ...near];
  return {
    folders: [...new Set(folders)],
    privateFolders: { home: homedir(), data: settings().CRASHDEX_DATA },
  };
}

async function* casesInLogs(target: string): AsyncIterable<ReadCase> {
  const seen = new Set<string>();
  let open: OpenFolders = [];
  for await (const log of readLogs([target])) {
    if ("problem" in log) {
      yield { problem: `${log.file}: ${log.problem}` };
      continue;
    }
    const { placed, atEnd } = placeCrashes(log.text, readCrashes(log.text), open);
    open = log.isContinued ? atEnd : [];
    for (const { crash, folders } of placed) {
      const around = surroundings(log.file, folders);
      const found = caseFromLog(crash, around);
      // A build that is tried again crashes again. One command is two compiles where it reads two files.
      const input = found.compiles[0]?.description ?? around.folders[0];
      const compile = JSON.stringify([input, crash.command ?? crash.log]);
      if (!seen.has(compile)) yield found;
      seen.add(compile);
    }
  }
  if (seen.size === 0) yield { problem: `${target}: no crash was found in it.` };
}

/** The crashes that a file, a folder, a report's key or a bucket's id stands for. */
export async function* readCases(target: string): AsyncIterable<ReadCase> {
  if (target !== "-" && !existsSync(target))
    return yield await (await import("./stored-case")).storedCase(target);
  const left = caseFromLeftFile(target, surroundings(target));
  if (left) yield left;
  else yield* casesInLogs(target);
}
