import { existsSync, renameSync, rmSync } from "node:fs";

/** `rmSync` fails if a running process adds a file meanwhile. Such a process writes by path, so the folder is moved first. */
export function removeFolderInUse(folder: string) {
  if (!existsSync(folder)) return;
  const moved = `${folder}.removed`;
  renameSync(folder, moved);
  rmSync(moved, { recursive: true, force: true });
}
