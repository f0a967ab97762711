export { VERIFY_IR } from "./clang-flags";
export { crashTitle } from "./crash-title";
export { draftReport, type DraftReproducer } from "./draft-report";
export { explorerLink } from "./explorer-link";
export { fileContent, type NamedFile, nameFiles } from "./file-names";
export { packDownload, type ReproFile, reproFiles, SCRIPT_NAME } from "./pack-download";
export {
  isRetestable,
  missingNote,
  type PlannedReport,
  planNotes,
  planRun,
  type RunPlan,
  toPlanJson,
} from "./plan-run";
export { type Invocation, toShellCommand, underToolName } from "./read-invocation";
export { JUDGE_VERSION, judgeRun, OUTPUT_LIMIT, type RunResult, TIME_LIMIT } from "./runs/judge-run";
export { reportedFacts } from "./runs/reported-facts";
export { filesId, reproducerId } from "./runs/reproducer-id";
export { needsAssertions } from "./runs/same-crash";
export {
  type RunSummary,
  type StoredRun,
  summarizeRuns,
  testedOnLine,
  type TestedRelease,
  toRunJson,
} from "./runs/summarize-runs";
export { OUTCOME_WORDS, wordRuns } from "./runs/word-runs";
export { type SourceTree } from "./source-link";
export { commandUpToCrash } from "./up-to-crash";
