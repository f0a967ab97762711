import { fstatSync, ftruncateSync, openSync, statSync, writeSync } from "node:fs";
import { tryLock } from "fs-native-extensions";

export type FolderLock = { isStillHeld: () => boolean };

/**
 * Two processes in one cluster corrupt it. The kernel releases this lock however its holder ends. The
 * file is never deleted, since a second process could then lock a new one. It holds the holder's id.
 */
export function lockFolder(file: string): FolderLock | null {
  const descriptor = openSync(file, "a+", 0o600);
  if (!tryLock(descriptor)) return null;
  ftruncateSync(descriptor);
  writeSync(descriptor, `${process.pid}\n`);
  const { ino } = fstatSync(descriptor);
  return { isStillHeld: () => statSync(file, { throwIfNoEntry: false })?.ino === ino };
}
