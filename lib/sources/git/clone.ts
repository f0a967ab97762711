import { mkdir, mkdtemp, rename, rm, stat } from "node:fs/promises";
import path from "node:path";
import { runGit } from "./run-git";

async function exists(...parts: string[]): Promise<boolean> {
  return (await stat(path.join(...parts)).catch(() => null)) !== null;
}

/** Whether this folder is itself a clone, bare or not. A folder inside a work tree is not. */
export async function isClone(folder: string): Promise<boolean> {
  if (await exists(folder, ".git")) return true;
  return (await exists(folder, "HEAD")) && (await exists(folder, "objects"));
}

/** Makes or refreshes a bare, treeless copy of `url` in `folder`. */
export async function updateMirror(url: string, folder: string, signal?: AbortSignal): Promise<void> {
  const options = { signal, allowNetwork: true };
  if (await isClone(folder)) {
    const refs = ["+refs/heads/*:refs/heads/*", "+refs/tags/*:refs/tags/*"];
    await runGit(folder, ["fetch", "--quiet", "--prune", "origin", ...refs], options);
    return;
  }
  // Cloned beside its place and then moved, so that an interrupted clone is never taken for a whole one.
  await mkdir(path.dirname(folder), { recursive: true });
  const partial = await mkdtemp(`${path.resolve(folder)}-partial-`);
  try {
    await runGit(".", ["clone", "--quiet", "--bare", "--filter=tree:0", "--", url, partial], options);
    await rename(partial, folder);
  } finally {
    await rm(partial, { recursive: true, force: true });
  }
}
