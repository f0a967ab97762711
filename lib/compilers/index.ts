export {
  branchNumbers,
  compareNumbers,
  compareVersions,
  isReleaseBranch,
  isReleaseTag,
  type NamePatterns,
  parseVersion,
  startsWithNumbers,
  type Version,
  versionName,
} from "./versions";
