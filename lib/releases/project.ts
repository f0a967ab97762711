import {
  calendarOf,
  type Compiler,
  compilerOfFamily,
  COMPILERS,
  familyOf,
  lineNumbers,
  repoOfProject,
  startsWithNumbers,
} from "@/lib/compilers";
import type { HeldFix, History } from "@/lib/history";
import { projectOf } from "@/lib/model/keys";
import type { RunSummary } from "@/lib/runs";
import { confirmedFixes, type FixStatus } from "./fix-status";

/** The project whose releases a bug's states are about. `compiler` is the one whose version numbers they have. */
export type Project = { repo: string | null; compiler: Compiler | undefined; history: History | undefined };

const nameOf = (repo: string | null): string | undefined => repo?.split("/")[1]?.toLowerCase();

/** A fork keeps its compiler's name or tags. */
export function projectOfRepo(repo: string | null, history?: History): Project {
  const isTagged = ({ tagPrefix }: Compiler): boolean =>
    !!tagPrefix && !!history?.refs.some(({ name }) => name.startsWith(tagPrefix));
  const compiler = COMPILERS.find((one) => nameOf(one.repo) === nameOf(repo)) ?? COMPILERS.find(isTagged);
  return { repo, compiler, history };
}

/** A project with no clone that backports to a branch with the name of one of a compiler's own follows its numbering. */
export function projectOfBackports(
  repo: string | null,
  history: History | undefined,
  branches: (string | null)[],
  compilers: readonly Compiler[] = COMPILERS,
): Project {
  const project = projectOfRepo(repo, history);
  if (project.compiler || history) return project;
  const isFollowed = (compiler: Compiler): boolean =>
    calendarOf(compiler.repo.toLowerCase()).some(({ branch }) => branches.includes(branch));
  return { ...project, compiler: compilers.find(isFollowed) };
}

function projectOfFix({ change, history }: HeldFix, crashed: Compiler | undefined): Project {
  const branches = change.reportedBackports.map(({ branch }) => branch);
  return projectOfBackports(change.repo, history, branches, crashed ? [crashed] : []);
}

/** The project of the compiler that crashes on a report's reproducer. Null if none was seen to. */
export function projectOfRuns({ runs }: RunSummary): Project | null {
  const family = runs.find(({ outcome }) => outcome === "same-crash")?.compiler;
  return family ? projectOfRepo(compilerOfFamily(family)?.repo.toLowerCase() ?? null) : null;
}

/** Where the bug was fixed; else where it was reproduced; else where it was reported, if that has releases. */
export function projectOfBug(status: FixStatus): Project {
  const crashed = compilerOfFamily(familyOf(status.tool));
  const fix = confirmedFixes(status).findLast(({ change }) => change.repo);
  if (fix) return projectOfFix(fix, crashed);
  const own = projectOfRepo(repoOfProject(projectOf(status.key)), status.history);
  const tested = projectOfRuns(status.runs);
  if (tested && tested.compiler !== own.compiler) return tested;
  return (own.compiler ?? own.history) ? own : projectOfRepo(crashed?.repo.toLowerCase() ?? null);
}

/** The repository whose calendar names the project's lines. Only its own dates can place a fork's commits. */
export const numberedAs = ({ compiler, repo }: Project): string | null =>
  compiler?.repo.toLowerCase() ?? repo;

export const clonedLineOf = ({ history }: Project, numbers: number[]): number[] | undefined =>
  history?.lines.findLast((line) => startsWithNumbers(numbers, line.numbers))?.numbers;

/** The numbers that name a version's release line: [19] for LLVM 19.1.7, [1, 80] for Rust 1.80.1. */
export const lineOf = (project: Project, numbers: number[]): number[] =>
  clonedLineOf(project, numbers) ?? lineNumbers(numberedAs(project), numbers);
