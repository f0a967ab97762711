export { adviseOnReport, answer, lacksFixAtClosing, type NearbyCommit } from "./answer";
export { draftReport, type DraftReproducer } from "./draft-report";
export { feedNews } from "./feed-news";
export { codeSpan, markdownRef, markdownTable } from "./markdown";
export { buildTimeline, METHOD_WORDS } from "./timeline";
export { listOf } from "./sentences";
export { releaseStates, releaseSummaries, wordReleaseRow, wordState } from "./word-evidence";
export { whereFixed } from "./word-fix";
export {
  AFFECTED_LABELS,
  affectedLabel,
  type CodeValidity,
  type FixRank,
  missingFixesCsv,
  missingFixesMarkdown,
  wordBackports,
  wordPick,
  wordRank,
} from "./word-backport";
export { wordMissingFixes, wordUnknownTarget } from "./word-list";
export { OUTCOME_WORDS, wordRuns } from "./word-runs";
export { statusSentence } from "./word-status";
export { type CommentDuplicate, type Reproduction, writeComment } from "./comment";
export { type ConfirmingRun, wordConfirmation } from "./word-confirmation";
export { diagnosisReport } from "./diagnosis-report";
export { fenced } from "./fenced";
export { wordAdvice, wordFindings, wordPlace, wordRun } from "./word-diagnosis";
