import { existsSync } from "node:fs";
import path from "node:path";
import { join } from "shlex";
import { diagnosingOf, type Invocation, type LeftCommand, readLeftFile } from "@/lib/compilers";
import { type Crash, readCrashes, splitCommand } from "@/lib/crash";
import { baseName } from "@/lib/model/base-name";
import { readInvocations, safeName } from "@/lib/reproduce";
import type { Compile, CrashCase } from "../types";
import { type ReadCommand, readCommand, withResponseFiles } from "./read-command";
import {
  namedPlaces,
  type PrivateFolders,
  readIfFile,
  readNamedResponseFile,
  readNamedSource,
} from "./user-files";

export type Surroundings = {
  /** Where the build may have run, the most likely first. The files that a compiler left may be there too. */
  folders: string[];
  privateFolders: PrivateFolders;
};

type LeftFile = LeftCommand & { path: string };

/** A log from another machine names a folder that is not here, so its files may lie beside it. */
function findLeftFile({ leftFiles }: Crash, { folders }: Surroundings): LeftFile | null {
  const places = leftFiles.flatMap((file) =>
    folders.flatMap((folder) => [path.resolve(folder, file), path.join(folder, baseName(file))]),
  );
  for (const place of new Set(places)) {
    const left = readLeftFile(readIfFile(place)?.toString() ?? "");
    if (left) return { ...left, path: place };
  }
  return null;
}

const runnableStep = (command: string): Invocation | undefined =>
  readInvocations(command).find(({ tool }) => diagnosingOf(tool));

/** The command on the source, in the folder in which most of its paths lead somewhere. */
function onSource(command: ReadCommand, source: string, around: Surroundings): Compile | null {
  const found = (folder: string): number =>
    command.paths.filter((one) => existsSync(path.resolve(folder, one))).length;
  const [folder] = around.folders
    .filter((one) => existsSync(one) && existsSync(path.resolve(one, source)))
    .sort((a, b) => found(b) - found(a));
  if (!folder) return null;
  const file = path.resolve(folder, source);
  const text = readNamedSource(file, around.privateFolders);
  if (!text) return null;
  const paths = [folder, ...command.paths.map((one) => path.resolve(folder, one))];
  return {
    ...command.on(source, text, { readsFiles: true }),
    input: source,
    files: [],
    inPlace: { folder, mounts: namedPlaces(file, paths, around.privateFolders) },
    missing: command.missing,
    description: `the source, ${file}`,
  };
}

/** The command on a copy of one file that needs no other. */
function onCopy(command: ReadCommand, file: string, bytes: Buffer | string, description: string): Compile {
  const input = safeName(file) || "input";
  const steps = command.on(input, bytes, { readsFiles: false });
  return { ...steps, input, files: [{ name: input, bytes }], missing: command.missing, description };
}

function onLeftFile(
  command: ReadCommand,
  left: LeftFile,
  source: string | null,
  around: Surroundings,
): Compile[] {
  const file = left.input ? path.join(path.dirname(left.path), baseName(left.input)) : left.path;
  const bytes = left.text ?? (left.input ? readNamedSource(file, around.privateFolders) : readIfFile(file));
  if (!bytes) return [];
  // A file that is its own input has a name that says nothing of its language.
  const name = left.input ?? source ?? file;
  const plain = onCopy(command, name, bytes, `the file that the compiler left, ${file}`);
  const withOwnHeaders = {
    ...plain,
    ...command.on(plain.input, bytes, { readsFiles: false, added: left.ownHeaders }),
  };
  return left.ownHeaders ? [withOwnHeaders, plain] : [plain];
}

function toCase(crash: Crash | null, left: LeftFile | null, around: Surroundings): CrashCase {
  // A log's command is not quoted, and may be an inner one. The compiler's own record is exact.
  const written = left ? join(left.argv) : (crash?.command ?? "");
  const step = runnableStep(written);
  const readBeside = (name: string): Buffer | null =>
    around.folders
      .map((folder) => readNamedResponseFile(path.resolve(folder, name), around.privateFolders))
      .find(Boolean) ?? null;
  const command = step && readCommand(withResponseFiles(step, readBeside), crash);
  const source = crash?.source ?? (command?.inputs.length === 1 ? (command.inputs[0] ?? null) : null);
  const known = {
    name: source ?? (left ? baseName(left.path) : (crash?.tool ?? "A crash")),
    source,
    crashes: crash ? [crash] : [],
    program: splitCommand(written)[0] ?? null,
  };
  if (!command) {
    const program = written ? baseName(known.program ?? "") : crash?.tool;
    const obstacle =
      program && (written || !diagnosingOf(program))
        ? `Crashdex does not run ${program}.`
        : "The log does not show the command. Give it yourself: crashdex diagnose -- COMMAND…";
    return { ...known, compiles: [], obstacles: [obstacle] };
  }
  const folders = [...(left?.folder ? [left.folder] : []), ...around.folders];
  const inPlace = source ? onSource(command, source, { ...around, folders }) : null;
  const copies = left ? onLeftFile(command, left, source, around) : [];
  const obstacles = [
    !inPlace &&
      `${source ?? "The source"} was not found as a source file that a log may name. Run this in the folder in which the build ran.`,
    copies.length === 0 &&
      !inPlace &&
      crash?.leftFiles.length &&
      `Nor are the files that the compiler left. Put them beside the log: ${crash.leftFiles.map(baseName).join(", ")}`,
  ];
  return {
    ...known,
    compiles: [...(inPlace ? [inPlace] : []), ...copies],
    obstacles: obstacles.filter((obstacle) => typeof obstacle === "string"),
  };
}

/** A crash in a log. Its command is parsed, and never handed to a shell. */
export const caseFromLog = (crash: Crash, around: Surroundings): CrashCase =>
  toCase(crash, findLeftFile(crash, around), around);

/** A script or a reproducer that a compiler wrote when it crashed. Null for any other file. */
export function caseFromLeftFile(file: string, around: Surroundings): CrashCase | null {
  const left = readLeftFile(readIfFile(file)?.toString() ?? "");
  return (
    left && toCase(readCrashes(left.log ?? "")[0] ?? null, { ...left, path: path.resolve(file) }, around)
  );
}

/** A crash that a team recorded, with the input that lay beside its log. */
export function caseFromRecorded(crash: Crash, input: { name: string; bytes: Buffer } | null): CrashCase {
  const found = toCase(crash, null, { folders: [], privateFolders: { home: "/", data: "/" } });
  const step = runnableStep(crash.command ?? "");
  if (!step) return found;
  if (!input)
    return { ...found, obstacles: ["No input was recorded with this crash. Give its log instead."] };
  const compile = onCopy(
    readCommand(step, crash),
    input.name,
    input.bytes,
    `the recorded input, ${input.name}`,
  );
  return { ...found, compiles: [compile], obstacles: [] };
}
