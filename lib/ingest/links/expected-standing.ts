import { slugOf } from "@/lib/contract/keys";
import { CommitPool } from "@/lib/links/commit-pool";
import { Spellings } from "@/lib/links/spellings";
import type { ThreadFacts } from "@/lib/links/types";
import { weighLinks, type World } from "@/lib/links/weigh-links";
import { standingTerms } from "@/lib/search/standing";

/**
 * The standing that a report has if nothing else bears on it. A new search entry starts with it: settling
 * mostly agrees, and any other answer means indexing all of the entry's words again.
 */
export function expectedStanding(facts: ThreadFacts): string[] {
  const world: World = {
    pool: new CommitPool([], new Map()),
    spellings: new Spellings(facts.sameChanges),
    targetOf: (key) => ({ slug: slugOf(key), key, isIssue: false }),
  };
  const slug = slugOf(facts.key);
  const claims = facts.claims.filter(({ isInbound }) => !isInbound);
  const { status, fixes, links } = weighLinks(world, { slug, names: [slug], facts, claims, decisions: [] });
  return standingTerms({
    status,
    fixRefs: fixes.filter((fix) => fix.status === "confirmed").map(({ change }) => change.ref),
    isDuplicate: links.some((link) => link.kind === "duplicate-of" && link.status === "confirmed"),
    isBackported: false,
    isGroupFixed: false,
  });
}
