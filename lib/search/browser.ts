// The part that client components may load.
export { findHits } from "./find-hits";
export { isLog, knownCompletions, readTyping, valueCompletions } from "./read-typing";
export { viewPath } from "./view";
