import { readThreadFacts } from "@/lib/links/read-thread-facts";
import type { ThreadFacts } from "@/lib/links/types";
import { buildEntry, type Entry } from "@/lib/search/build-entry";
import type { Thread } from "@/lib/sources/thread";
import { type Analysis, analyzeThread } from "./analyze-thread";
import { expectedStanding } from "./links/expected-standing";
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
    entry: buildEntry(analysis),
    standing: expectedStanding(facts),
  };
}

/** Remembered for as long as the thread lives, so that an import can do this before it takes the lock. */
export function deriveReport(thread: Thread): Derived {
  const derived = remembered.get(thread) ?? derive(thread);
  remembered.set(thread, derived);
  return derived;
}
