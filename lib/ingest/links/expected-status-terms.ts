import { CommitPool, type LinkContext, Spellings, type ThreadFacts, weighLinks } from "@/lib/fixes";
import { slugOf } from "@/lib/model/keys";
import { statusTerms } from "@/lib/search";

/**
 * The standing that a report has if nothing else bears on it. A new search entry starts with it: settling
 * mostly agrees, and any other answer means indexing all of the entry's words again.
 */
export function expectedStatusTerms(facts: ThreadFacts): string[] {
  const context: LinkContext = {
    pool: new CommitPool([], new Map()),
    spellings: new Spellings(facts.sameChanges),
    targetOf: (key) => ({ slug: slugOf(key), key, isIssue: false }),
  };
  const slug = slugOf(facts.key);
  const claims = facts.claims.filter(({ isInbound }) => !isInbound);
  const { status, fixes, links } = weighLinks(context, { slug, names: [slug], facts, claims, decisions: [] });
  return statusTerms({
    status,
    fixRefs: fixes.filter((fix) => fix.status === "confirmed").map(({ change }) => change.ref),
    isDuplicate: links.some((link) => link.kind === "duplicate-of" && link.status === "confirmed"),
    isBackported: false,
    isGroupFixed: false,
  });
}
