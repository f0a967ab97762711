import { existsSync, readdirSync, readFileSync, realpathSync, statSync } from "node:fs";
import path from "node:path";
import { languageOfPath } from "@/lib/reproduce";
import { SCRATCH, SYSTEM_FOLDERS } from "@/lib/runs";
import { isWithin, type Mount } from "@/lib/sandbox";

/** The user's home folder and Crashdex's data, which a log must not be able to ask for. */
export type PrivateFolders = { home: string; data: string };

/** The sandbox makes these itself, or must not show them. */
const NEVER_MOUNTED = ["/proc", "/dev", "/sys", "/run", "/toolchain", SCRATCH];
const LARGEST_FILE = 200 * 1024 * 1024;

export function readIfFile(file: string): Buffer | null {
  const stats = statSync(file, { throwIfNoEntry: false });
  return stats?.isFile() && stats.size <= LARGEST_FILE ? readFileSync(file) : null;
}

/** Keys and tokens are in the home folder's hidden files, and a link may lead to them. */
function isPrivate(place: string, { home, data }: PrivateFolders): boolean {
  return [place, realpathSync(place)].some(
    (one) =>
      isWithin(home, one) ||
      isWithin(data, one) ||
      isWithin(one, data) ||
      (isWithin(one, home) && path.relative(home, one).startsWith(".")),
  );
}

/** A file that a log names as a compiler's input. It may end up in a report, so it must be source code. */
export function readNamedSource(file: string, privateFolders: PrivateFolders): Buffer | null {
  const isSource = existsSync(file) && languageOfPath(realpathSync(file)) !== null;
  return isSource && !isPrivate(file, privateFolders) ? readIfFile(file) : null;
}

/** A file that a log names as `@FILE`. Its words may be shown, so it must be one that a build tool writes. */
export function readNamedResponseFile(file: string, privateFolders: PrivateFolders): Buffer | null {
  const isOfABuild = existsSync(file) && /\.(?:rsp|params)$/.test(realpathSync(file));
  return isOfABuild && !isPrivate(file, privateFolders) ? readIfFile(file) : null;
}

/** The checkout that holds a file, since a source includes headers by paths that no flag names. */
function checkoutOf(file: string): string | null {
  const parent = path.dirname(file);
  if (parent === file) return null;
  return existsSync(path.join(parent, ".git")) ? parent : checkoutOf(parent);
}

/** What a command from a log may read: the places that it names, unless they are private. */
export function namedPlaces(source: string, paths: string[], privateFolders: PrivateFolders): Mount[] {
  const isSandboxOwn = (place: string): boolean =>
    [...NEVER_MOUNTED, ...SYSTEM_FOLDERS].some(
      (folder) => isWithin(place, folder) || isWithin(folder, place),
    );
  const named = new Set([checkoutOf(source) ?? [], path.dirname(source), source, ...paths].flat());
  const places = [...named].filter(
    (place) =>
      existsSync(place) &&
      !isPrivate(place, privateFolders) &&
      ![place, realpathSync(place)].some(isSandboxOwn),
  );
  return places
    .filter((place) => !places.some((other) => other !== place && isWithin(place, other)))
    .map((from) => ({ from }));
}

/** A command that the user typed is theirs, and reads whatever they can. */
export const wholeMachine = (): Mount[] =>
  readdirSync("/")
    .map((name) => `/${name}`)
    .filter((place) => !NEVER_MOUNTED.includes(place) && existsSync(place))
    .map((from) => ({ from }));
