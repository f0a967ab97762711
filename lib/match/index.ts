export { type AlignedRow, alignFrames } from "./align-frames";
export { featuresOf } from "./features";
export { countedTerms, planProbes, postedTerms, type Probe } from "./index-terms";
export { type Profile, profileOf } from "./profile";
export { rank } from "./rank";
export { reportProfiles } from "./report-profiles";
export { shortlist } from "./shortlist";
