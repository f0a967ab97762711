export { type Change, changeSchema } from "./change";
export { decidedEvidence } from "./decided";
export { oneForEachPair, type Suggestion } from "./suggestion";
