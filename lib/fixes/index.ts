export { cherryPickCommand, isPlaced, landedBackports } from "./history/backports";
export { CommitPool, NOT_IMPORTED, tokensAround } from "./history/commit-pool";
export { type Tie, tiesOf } from "./history/commit-ties";
export { type Edge, type GraphPosition } from "./history/graph";
export { History, type PlacedRef, type ReleaseLine } from "./history/history";
export { Identifier } from "./history/identify";
export { carrier, homeSteps, isReverted, lastingStep } from "./history/trace-change";
export { affectedLabel, type CrashSpan, judgeAffected } from "./missing/judge-affected";
export {
  calendarLines,
  findReleaseTarget,
  isOnLine,
  type ReleaseTarget,
  targetHas,
} from "./missing/release-target";
export { missingFixesCsv, wordMissingFixes } from "./missing/word-list";
export { commitTokens, readMessage } from "./read/commit-message";
export { readThreadFacts } from "./read/read-thread-facts";
export { Spellings } from "./read/spellings";
export {
  isHash,
  isKey,
  parseFixRef,
  refsMovedToken,
  rewrittenToken,
  sameRef,
  shortRef,
  tokenOf,
  UPSTREAM,
} from "./refs";
export { findAnswer, UNKNOWN_USER_BUILD } from "./status/find-answer";
export { confirmedFixes, type FixStatus, toFixJson } from "./status/fix-status";
export { judgeBuild, type UserBuild } from "./status/judge-build";
export { landingOf } from "./status/landing";
export { storedRef } from "./status/own-status";
export { type Counterpart, type ReportLinks, type TimelineItem } from "./status/report-links";
export {
  byFixStatus,
  type Inherited,
  ownFixesInGroup,
  type OwnStatus,
  type Settled,
  settleGroup,
  type SharedFix,
  statusFacts,
} from "./status/settle-status";
export { readBuild, type StatedBuild } from "./status/stated-build";
export { type ReportStatus, statusLabel, statusRank, toStatus } from "./status/status";
export {
  type Change,
  type Claim,
  type HeldFix,
  type KnownCommit,
  type Step,
  type ThreadFacts,
} from "./types";
export { type LinkContext, type Subject, type Target, weighLinks } from "./weigh/weigh-links";
export { adviseOnReport, answer, lacksFixAtClosing, type NearbyCommit } from "./wording/answer";
export { buildTimeline, METHOD_WORDS } from "./wording/timeline";
export { listOf } from "./wording/word-fix";
export { statusSentence } from "./wording/word-status";
