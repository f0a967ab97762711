export { advise, type Remedy } from "./advise";
export { isPassOfReproducer, type ReleaseEvidence } from "./evidence/types";
export { type Bug, bugOf, type Finding, findingOf } from "./finding";
export { firstFixedReleases } from "./first-fixed";
export { confirmedFixes, type FixStatus, tellingStatus, toFixJson, type Witness } from "./fix-status";
export { calendarSpan, type ChangeInHistory, firstReleaseOf, isInClone, landingOf } from "./landing";
export { listReleases, type ReleaseCell } from "./list-releases";
export { UNKNOWN_USER_BUILD, type Unplaced, type UserBuild } from "./locate-build";
export { storedRef } from "./own-status";
export { numberedAs, type Project, projectOfBackports, projectOfRepo } from "./project";
export {
  lineBranches,
  findReleaseTarget,
  isOnLine,
  type ReleaseTarget,
  stateInTarget,
} from "./release-target";
export { type Counterpart, type ReportLinks, type TimelineItem } from "./report-links";
export {
  byFixStatus,
  type Inherited,
  ownFixesInGroup,
  type OwnStatus,
  type Settled,
  settleGroup,
  type SharedFix,
  statusFacts,
} from "./settle-status";
export { type BuildState, crashesDespiteFix, type Need } from "./state-of";
export { familyOfStated, readBuild, type StatedBuild } from "./stated-build";
export { testedEnd, testedSpan } from "./tested-span";
export { type LinkContext, type Subject, type Target, weighLinks } from "./weigh/weigh-links";
