import { readRegression, readThreadFacts, type ThreadFacts } from "@/lib/fixes";
import type { Thread } from "@/lib/model/thread";
import { buildEntry, type Entry } from "@/lib/search";
import { type Analysis, analyzeThread } from "@/lib/signature";
import { expectedStatusTerms } from "./links/expected-status-terms";
import { type ProfileRow, profileRows } from "./store-crashes";

/** All that is stored about a thread and needs no database to work out. */
export type Derived = Analysis & {
  profiles: ProfileRow[];
  facts: ThreadFacts;
  entry: Entry;
  standing: string[];
};

export type DerivedReport = Derived & { id: number; slug: string };

const remembered = new WeakMap<Thread, Derived>();

function derive(thread: Thread): Derived {
  const [analysis, facts] = [analyzeThread(thread), readThreadFacts(thread)];
  return {
    ...analysis,
    profiles: profileRows(analysis),
    facts,
    entry: buildEntry({ ...analysis, regression: readRegression(thread) }),
    standing: expectedStatusTerms(facts),
  };
}

/** Remembered for as long as the thread lives, so that an import can do this before it takes the lock. */
export function deriveReport(thread: Thread): Derived {
  const derived = remembered.get(thread) ?? derive(thread);
  remembered.set(thread, derived);
  return derived;
}
