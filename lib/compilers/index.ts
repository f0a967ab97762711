export {
  bugzillaHost,
  compilerOfClone,
  compilerOfProject,
  repoOfProject,
  UPSTREAM_COMPILER,
} from "./find-project";
export { dayOf } from "./projects/days";
export {
  type BranchCut,
  buildDayOf,
  type CalendarLine,
  calendarOf,
  firstLineWith,
  lastLineWithout,
  lineNumbers,
  lineOfChannel,
  lineOfVersion,
  lineOnMain,
} from "./release-calendar";
export { COMPILERS, LLVM } from "./table";
export { compilerOfFamily, explorerReleaseId, familyOf, findTool, toolName, TOOLS } from "./tools";
export { type Compiler } from "./types";
export {
  branchNumbers,
  compareNumbers,
  compareVersionNames,
  compareVersions,
  isReleaseBranch,
  isReleaseTag,
  type NamePatterns,
  parseVersion,
  startsWithNumbers,
  type Version,
  versionName,
} from "./versions";
export { forDriver } from "./commands/clang";
export {
  COMMAND_RULES,
  commandRulesOf,
  flagStyleOf,
  TEST_NAMES,
  withoutNewerFlags,
} from "./commands/command-rules";
export { RUNS_A_PIPELINE } from "./commands/llvm";
export type { Compilation, CrashHints } from "./commands/types";
export type { FlagMeaning, FlagStyle } from "./flags/types";
export { BROKEN_IR } from "./running/llvm";
export { RUNNABLE_COMPILERS, type RunnableCompiler, runningOf, underToolName } from "./running/steps";
export type { Invocation, OutputPatterns } from "./running/types";
export type { CrashPlace } from "./running/types";
export { withArgs } from "./diagnosing/shared";
export { diagnosingOf, readLeftFile, reducersFor } from "./diagnosing/table";
export type { Diagnosing, LeftCommand, Reducer } from "./diagnosing/types";
