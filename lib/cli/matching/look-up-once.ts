import { LRUCache } from "lru-cache";
import type { LookupJson, MatchRequest } from "@/lib/contract/match";
import { describePasted, type Paste, type PastedCrash, readPaste } from "@/lib/match";
import { hashText } from "@/lib/signature";

export type LookUp = (request: MatchRequest) => Promise<LookupJson>;

const MOST_REMEMBERED = 2_000;

/** All that matches and answers depend on. */
const questionOf = ({ crash, profile }: PastedCrash): unknown[] => [
  profile,
  crash.build,
  crash.tool,
  crash.signal,
];

/** A crash's bucket also depends on its input. */
const questionWithInput = (pasted: PastedCrash): unknown[] => {
  const { identity, signature, source } = describePasted(pasted);
  return [...questionOf(pasted), identity, signature, source, pasted.crash.sourcePlace];
};

/**
 * Asks once for the logs of one run that show the same crashes. Each log keeps its own frames, command and count.
 * Every request must have the same `limit` and `build`.
 */
export function lookingUpOnce(
  lookUp: (request: MatchRequest, read: Paste) => Promise<LookupJson>,
  { findsBuckets = false } = {},
): LookUp {
  const asked = new LRUCache<string, Promise<LookupJson>>({ max: MOST_REMEMBERED });
  return async (request) => {
    const paste = readPaste(request.text, request.skip);
    const { crashes: pasted, crashesCut } = paste;
    const key = hashText(JSON.stringify(pasted.map(findsBuckets ? questionWithInput : questionOf)));
    // A first request must be stored before any `await`, or the same crash in the next log would be asked again.
    const earlier = asked.has(key) ? await asked.get(key) : undefined;
    // A server of another release may read a log otherwise.
    if (earlier?.crashes.length !== pasted.length) {
      // A folder also holds sources and settings. A file with no crash in it never leaves the machine.
      const lookup = lookUp(pasted.length > 0 ? request : { ...request, text: "" }, paste);
      asked.set(key, lookup);
      return lookup;
    }
    const crashes = earlier.crashes.map((found, index) => {
      const own = pasted[index];
      return own ? { ...found, ...describePasted(own), ...(request.detail && { detail: own.crash }) } : found;
    });
    return { ...earlier, crashes, crashesCut };
  };
}
