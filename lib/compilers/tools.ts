import { baseName } from "@/lib/model/base-name";
import { COMPILERS, LLVM } from "./table";
import type { Compiler, ExplorerBuilds, Tool } from "./types";

export type KnownTool = Tool & { compiler: Compiler };

export const TOOLS: readonly KnownTool[] = COMPILERS.flatMap((compiler) =>
  compiler.tools.map((tool) => ({ ...tool, compiler })),
);

const BY_NAME = new Map(TOOLS.map((tool) => [tool.name, tool]));
/** The first word of every line of a log is looked up, and nearly none is a compiler. */
const ANY_PROGRAM = new RegExp(TOOLS.flatMap(({ programs }) => programs?.source ?? []).join("|"));

/** The table's row for a tool, or for a program with no folder or version. */
export function findTool(tool: string | null): KnownTool | undefined {
  if (!tool) return undefined;
  return (
    BY_NAME.get(tool) ??
    (ANY_PROGRAM.test(tool) ? TOOLS.find(({ programs }) => programs?.test(tool)) : undefined)
  );
}

/** The tool that a program is, whatever its folder and version: `/usr/bin/clang++-19` is "clang". */
export function toolName(program: string): string | null {
  const name = baseName(program)
    .slice(0, 100)
    .replace(/\.(?:exe|real|orig)$/i, "")
    .replace(/-(?:\d+(?:\.\d+)*(?:git)?|trunk)$/, "");
  return /^\w[\w.+-]*$/.test(name) ? (findTool(name)?.name ?? name) : null;
}

/** Whose version numbers a tool prints. A tool that is not in the table is taken to be built on LLVM. */
export function familyOf(tool: string | null): string {
  return (findTool(tool)?.compiler ?? LLVM).family;
}

export function compilerOfFamily(family: string): Compiler | undefined {
  return COMPILERS.find((compiler) => compiler.family === family);
}

/** The project that made a build. A vendor's build has sources and a tracker of its own. */
export function upstreamOf(crash: {
  tool: string | null;
  build: { vendor: string | null };
}): Compiler | null {
  const tool = findTool(crash.tool);
  return tool && !tool.isDownstream && !crash.build.vendor ? tool.compiler : null;
}

/** Compiler Explorer's id for a release line, with assertions if they are wanted and it has them. */
export function explorerReleaseId(
  builds: ExplorerBuilds,
  major: number,
  wantsAssertions: boolean,
): string | null {
  const known = [wantsAssertions ? builds.assertionReleases : undefined, builds.releases].find(
    (releases) => releases && major >= releases.first && major <= releases.last,
  );
  return known?.id(major) ?? null;
}
