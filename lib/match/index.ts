export { type AlignedRow, alignFrames } from "./align-frames";
export { featuresOf } from "./features";
export { nameCrash } from "./identity";
export { countedTerms, planProbes, postedTerms, type Probe } from "./index-terms";
export { type Profile, profileOf } from "./profile";
export { rank } from "./rank";
export { type Paste, type PastedCrash, readPaste } from "./read-paste";
export { type PlacedProfile, reportProfiles, runProfiles } from "./report-profiles";
export { shortlist } from "./shortlist";
