import { COMPILERS, upstreamOf } from "@/lib/compilers/browser";
import type { Compiler } from "@/lib/compilers";
import type { Crash } from "@/lib/crash";

const RELEASE = /^\d+\.\d+\.\d+$/;
// (https://github.com/ROCm/llvm-project.git 7e3a3f1c), (git@github.com:owner/fork 7e3a3f1c)
const ORIGIN = /github\.com[/:]([\w-]{1,39}\/[\w.-]{1,100}?)(?:\.git)?\/? ([0-9a-f]{7,40})\b/g;

export type SourceTree = { project: Compiler; repo: string; ref: string };

/** The exact sources that the crashed compiler was built from, if the log tells. */
export function sourceTreeOf({ tool, build, log }: Pick<Crash, "tool" | "build" | "log">): SourceTree | null {
  const project = upstreamOf({ tool, build });
  if (!project) return null;
  const { revision, version, isTrunk } = build;
  if (revision) {
    const fork = [...log.matchAll(ORIGIN)].find(([, , hash]) => hash?.startsWith(revision))?.[1];
    return { project, repo: fork ?? project.repo, ref: revision };
  }
  const tag = version && !isTrunk && RELEASE.test(version) ? project.tag?.(version) : null;
  return tag ? { project, repo: project.repo, ref: tag } : null;
}

function normalize(file: string): string {
  const parts: string[] = [];
  for (const part of file.split(/[/\\]/)) {
    if (part === ".." && parts.length > 0 && parts.at(-1) !== "..") parts.pop();
    else if (part !== ".") parts.push(part);
  }
  return parts.join("/");
}

const LONGEST_PATH = 1_000;

/** Without the build's own tree, the link is to today's file and names no line, since lines move. */
export function sourceLink(
  tree: SourceTree | null,
  { file, line }: { file: string | null; line: number | null },
): { url: string; ref: string | null } | null {
  if (!file || file.length > LONGEST_PATH) return null;
  for (const project of COMPILERS) {
    const path = project.sourcePath?.exec(normalize(file))?.[1]?.split("/").map(encodeURIComponent).join("/");
    if (!path) continue;
    if (tree?.project !== project)
      return { url: `https://github.com/${project.repo}/blob/HEAD/${path}`, ref: null };
    const url = `https://github.com/${tree.repo}/blob/${tree.ref}/${path}${line ? `#L${line}` : ""}`;
    return { url, ref: tree.ref };
  }
  return null;
}
