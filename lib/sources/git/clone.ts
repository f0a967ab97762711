import { mkdir, mkdtemp, rename, rm, stat } from "node:fs/promises";
import path from "node:path";
import { isReleaseBranch } from "@/lib/compilers";
import { USUAL_MAIN_BRANCHES } from "./read-clone";
import { gitLines, runGit } from "./run-git";

async function exists(...parts: string[]): Promise<boolean> {
  return (await stat(path.join(...parts)).catch(() => null)) !== null;
}

/** Whether this folder is itself a clone, bare or not. A folder inside a work tree is not. */
export async function isClone(folder: string): Promise<boolean> {
  if (await exists(folder, ".git")) return true;
  return (await exists(folder, "HEAD")) && (await exists(folder, "objects"));
}

/** Cloned beside its folder and then moved, so that an interrupted clone is never taken for a whole one. */
async function cloneDefaultBranch(url: string, folder: string, signal?: AbortSignal): Promise<void> {
  await mkdir(path.dirname(folder), { recursive: true });
  const partial = await mkdtemp(`${path.resolve(folder)}-partial-`);
  try {
    const args = ["clone", "--quiet", "--bare", "--single-branch", "--filter=tree:0", "--", url, partial];
    await runGit(".", args, { signal, allowNetwork: true });
    await rename(partial, folder);
  } finally {
    await rm(partial, { recursive: true, force: true });
  }
}

/**
 * Makes or refreshes a bare, treeless copy of the tags, main branch and release branches of `url`. Other
 * branches fix nothing, and LLVM has thousands of them, which are often rewritten.
 */
export async function updateMirror(
  url: string,
  folder: string,
  signal?: AbortSignal,
  branchPattern: string | null = null,
): Promise<void> {
  const options = { signal, allowNetwork: true };
  if (!(await isClone(folder))) await cloneDefaultBranch(url, folder, signal);
  const listing = await runGit(folder, ["ls-remote", "--symref", "origin", "HEAD", "refs/heads/*"], options);
  const mainBranches = [...USUAL_MAIN_BRANCHES, /^ref: refs\/heads\/(\S+)\tHEAD$/m.exec(listing)?.[1]];
  const wanted = [...listing.matchAll(/\t(refs\/heads\/(\S+))$/gm)].flatMap(([, ref = "", name = ""]) =>
    mainBranches.includes(name) || isReleaseBranch(name, { branchPattern, tagPattern: null }) ? ref : [],
  );
  const held = await gitLines(folder, ["for-each-ref", "--format=%(refname)", "refs/heads"]);
  const deletions = held.filter((ref) => !wanted.includes(ref)).map((ref) => `delete ${ref}\n`);
  await runGit(folder, ["update-ref", "--stdin"], { input: deletions.join("") });
  const refspecs = [...wanted, "refs/tags/*"].map((ref) => `+${ref}:${ref}`);
  await runGit(folder, ["fetch", "--quiet", "--prune", "origin", ...refspecs], options);
}
