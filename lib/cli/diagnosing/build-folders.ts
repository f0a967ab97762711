import type { Crash } from "@/lib/crash";

// make[2]: Entering directory '/src/build'      make[2]: Leaving directory '/src/build'      ninja: Entering directory `build'
const CHANGES_FOLDER = /\S: (Entering|Leaving) directory [`'‘](.{1,1000})['’]/g;

/** The folders that a build was in, the innermost first. */
export type OpenFolders = string[];

/** The line that best tells a crash from its neighbours. A run of spaces or tabs may be another in the log. */
function landmarkOf({ log, command }: Crash): string {
  const lines = log.split("\n");
  const line = lines.find((one) => command && one.includes(command)) ?? lines[0] ?? "";
  return line.split(/\t| {2,}/).at(-1) ?? "";
}

function foldersAfter(open: OpenFolders, text: string): OpenFolders {
  let folders = open;
  for (const [, verb, folder = ""] of text.matchAll(CHANGES_FOLDER)) {
    const index = folders.indexOf(folder);
    if (verb === "Entering") folders = [folder, ...folders];
    else if (index >= 0) folders = folders.toSpliced(index, 1);
  }
  return folders;
}

/**
 * Where a recursive build was at each of a log's crashes, and at its end. Two folders may run the same command and
 * print the same crash, so each crash is looked for after the one before it.
 */
export function placeCrashes(
  text: string,
  crashes: Crash[],
  atStart: OpenFolders,
): { placed: { crash: Crash; folders: OpenFolders }[]; atEnd: OpenFolders } {
  let [read, folders] = [0, atStart];
  const placed = crashes.map((crash) => {
    const landmark = landmarkOf(crash);
    const at = text.indexOf(landmark, read);
    if (at >= 0) [read, folders] = [at + landmark.length, foldersAfter(folders, text.slice(read, at))];
    return { crash, folders };
  });
  return { placed, atEnd: foldersAfter(folders, text.slice(read)) };
}
