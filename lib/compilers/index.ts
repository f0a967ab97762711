export { COMPILERS, LLVM } from "./table";
export { familyOf, toolName, TOOLS } from "./tools";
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
