// The part that client components may load.
export { findHits } from "./find-hits";
export { isLog } from "./is-log";
export { knownCompletions, readTyping, valueCompletions } from "./read-typing";
export { viewPath } from "./view";
