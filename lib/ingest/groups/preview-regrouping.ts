import { readThreadCrashes } from "@/lib/crash";
import type { Reader } from "@/lib/db/client";
import { placeReports } from "@/lib/groups";
import { groupBy } from "@/lib/model/group-by";
import { compareKeys } from "@/lib/model/keys";
import { signCrash } from "@/lib/signature";
import { loadThreads } from "@/lib/store/load-threads";
import { loadNeighbourhood, type StoredMember } from "./load-neighbourhood";

/** Reports that are together both before and after, with the new signature of the first. */
type Part = { keys: string[]; signature: string | null };

export type Regrouping = { reports: number; changedSignatures: number; splits: Part[][]; merges: Part[][] };

type Signed = StoredMember & { text: string | null; isChanged: boolean };

const BATCH = 200;

async function signAgain(db: Reader, members: StoredMember[]): Promise<Signed[]> {
  const signed: Signed[] = [];
  for (let start = 0; start < members.length; start += BATCH) {
    const batch = members.slice(start, start + BATCH);
    const threads = await loadThreads(
      db,
      batch.map(({ slug }) => slug),
    );
    for (const member of batch) {
      const thread = threads.get(member.slug);
      const [crash] = thread ? readThreadCrashes(thread) : [];
      const { hash = null, text = null, broadReason = null } = crash ? signCrash(crash) : {};
      signed.push({
        ...member,
        signatureHash: hash,
        broadByRule: broadReason,
        text,
        isChanged: hash !== member.signatureHash,
      });
    }
  }
  return signed;
}

/** Each set of `outer` that `inner` cuts into several parts. */
function divided(
  members: Signed[],
  outer: (member: Signed) => string,
  inner: (member: Signed) => string,
): Part[][] {
  const partsOf = (set: Signed[]): Part[] =>
    [...groupBy(set, inner).values()].map((part) => ({
      keys: part.map(({ key }) => key),
      signature: part[0]?.text ?? null,
    }));
  return [...groupBy(members, outer).values()].map(partsOf).filter((parts) => parts.length > 1);
}

/** How the stored groups would change under the parser and the rules that are running now. It writes nothing. */
export async function previewRegrouping(db: Reader): Promise<Regrouping> {
  const all = await db.report.findMany({ select: { slug: true } });
  const evidence = await loadNeighbourhood(
    db,
    all.map(({ slug }) => slug),
  );
  const members = await signAgain(
    db,
    evidence.members.toSorted((a, b) => compareKeys(a.key, b.key)),
  );
  const placements = placeReports({ ...evidence, members });
  const before = ({ groupSlug, slug }: Signed): string => groupSlug ?? slug;
  const after = ({ slug }: Signed): string => placements.get(slug)?.groupSlug ?? slug;
  return {
    reports: members.length,
    changedSignatures: members.filter(({ isChanged }) => isChanged).length,
    splits: divided(members, before, after),
    merges: divided(members, after, before),
  };
}
