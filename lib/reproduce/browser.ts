// The part that client components may load.
export { draftReport } from "./draft-report";
export { sourceLink, sourceTreeOf } from "./source-link";
