export { draftReport } from "./draft-report";
export { explorerLink } from "./explorer-link";
export { type NamedFile, nameFiles } from "./file-names";
export { packDownload } from "./pack-download";
export { planRun, type RunPlan } from "./plan-run";
export { toShellCommand } from "./read-invocation";
export { type RunSummary, type StoredRun, summarizeRuns } from "./runs/summarize-runs";
export { type SourceTree } from "./source-link";
export { commandUpToCrash } from "./up-to-crash";
