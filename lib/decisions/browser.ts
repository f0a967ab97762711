// The part that client components may load.
export { linksReports } from "./named-reports";
export { BASES, changeFor, commentFor, oneForEachPair } from "./suggestion";
