import { createReadStream, statSync } from "node:fs";
import { stat } from "node:fs/promises";
import path from "node:path";
import { gunzip } from "@/lib/sources/bytes/gunzip";
import { listEntries } from "@/lib/sources/folder";
import { type FileLog, readLogFile } from "@/lib/sources/logs/read-log-file";
import { HOLDS_NO_LOG, problemOf } from "@/lib/sources/logs/unpack";
import { type Input, InputFinder } from "./inputs-beside";
import { warn } from "./output";

/** `text` is within the limit of one lookup. With `isContinued`, more of the same file follows. */
export type ReadLog = Extract<FileLog, { text: string }> & { inputsBeside: () => Promise<Input[]> };
export type Log = ReadLog | Extract<FileLog, { problem: string }>;

const isFolder = (file: string): boolean => statSync(file, { throwIfNoEntry: false })?.isDirectory() ?? false;

/** Passes over hidden files, links to folders (they may form a cycle) and pipes (they may never end). */
async function* readPath(file: string, isNamed: boolean, inputs: InputFinder): AsyncIterable<Log> {
  try {
    const found = file === "-" ? null : await stat(file);
    if (found?.isDirectory()) return yield* readFolder(file, inputs);
    if (!isNamed && !found?.isFile()) return;
    const bytes = file === "-" ? process.stdin : createReadStream(file);
    for await (const log of readLogFile({ name: file, bytes }, { gunzip, isNamed })) {
      if ("problem" in log) yield log;
      else yield { ...log, inputsBeside: async () => (found?.isFile() ? inputs.beside(log, file) : []) };
    }
  } catch (error) {
    yield { file, problem: problemOf(error) };
  }
}

async function* readFolder(folder: string, inputs: InputFinder): AsyncIterable<Log> {
  for (const entry of await listEntries(folder)) {
    const child = path.join(folder, entry.name);
    const target = entry.isSymbolicLink() ? await stat(child).catch(() => null) : null;
    if (!entry.name.startsWith(".") && !target?.isDirectory()) yield* readPath(child, false, inputs);
  }
}

/** The logs in files, archives, folders and "-", one at a time. One that cannot be read does not stop the rest. */
export async function* readLogs(paths: string[]): AsyncIterable<Log> {
  const inputs = new InputFinder();
  for (const file of paths) {
    let isEmpty = true;
    for await (const log of readPath(file, true, inputs)) {
      isEmpty = false;
      yield log;
    }
    if (!isEmpty) continue;
    // A fuzzer that finds no crash leaves an empty folder. An empty archive was packed wrongly.
    if (isFolder(file)) warn(`${file}: ${HOLDS_NO_LOG}`);
    else yield { file, problem: HOLDS_NO_LOG };
  }
}

/** Whether the paths stand for a whole run's logs, which are better shown as one table. */
export function isBatch(paths: string[]): boolean {
  return paths.some((file) => /\.(?:zip|tar|tar\.gz|tgz)$/i.test(file) || isFolder(file));
}
