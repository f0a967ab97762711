// The part that client components may load.
export { BASES, changeFor, commentFor, oneForEachPair, questionFor } from "./suggestion";
