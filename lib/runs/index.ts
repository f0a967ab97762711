export { type ExpectedCrash, expectedOfReport, skippedChecks } from "./expected-crash";
export { messageMarks } from "./crash-marks";
export * from "./isolation";
export { type JudgedRuns, judgeKeptRuns, type KeptRun } from "./judge-kept-runs";
export {
  crashed,
  isAtALimit,
  isRejection,
  judgeRun,
  OUTPUT_LIMIT,
  type RunResult,
  type RunVerdict,
  STOPPED,
  TIME_LIMIT,
} from "./judge-run";
export { reducerTest } from "./reducer-test";
export { packDownload, type ReproFile, reproFiles, SCRIPT_NAME } from "./pack-download";
export { trunkVersionSince } from "./reported-facts";
export { filesId, reproducerId, textDigestOf } from "./reproducer-id";
export {
  type RunSummary,
  seriesKey,
  type StoredRun,
  summarizeRuns,
  type TestedRelease,
  toRunJson,
} from "./summarize-runs";
export { sourceErrorIn } from "./source-error";
export { ownFunctions } from "./same-crash";
export { mayHaveSkippedAssertion } from "./skipped-assertion";
export { outputRules } from "./output-rules";
