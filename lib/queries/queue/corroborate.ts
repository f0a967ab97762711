import type { Reader } from "@/lib/db/client";
import type { Basis } from "@/lib/decisions";
import { comparePairs, findParted, type PairEvidence } from "../pairs/compare-pairs";
import { findEnded } from "./ended-bugs";
import type { Proposal } from "./find-proposals";

const ONE_STEP_LESS_SURE: Partial<Record<Basis, Basis>> = { duplicate: "likely", likely: "unlike" };

const doubted = (basis: Basis): Basis => ONE_STEP_LESS_SURE[basis] ?? basis;

/** Reproducers with little in common are one more doubt about a match, and two if either bug has ended. */
function basisWith({ basis }: Proposal, { relation }: PairEvidence, hasEnded: boolean): Basis {
  if (relation !== "unlike") return relation === "alike" ? "alike" : basis;
  return hasEnded ? doubted(doubted(basis)) : doubted(basis);
}

function isWorthAsking({ basis, evidence }: Proposal, { relation, failure }: PairEvidence): boolean {
  if (evidence.length > 0) return true;
  // One input may well show two bugs.
  if (failure === "elsewhere") return false;
  // It was proposed on the chance that its reproducers are alike.
  if (basis === "alike") return relation === "alike";
  if (relation === "alike" || failure === "same") return true;
  // With another message, they share only a stack or some flags, which many bugs do.
  return relation === "unknown" && basis !== "likely";
}

/** Makes pairs of duplicates surer or less sure by their reproducers and releases. */
export async function corroborate(db: Reader, proposals: Proposal[]): Promise<Proposal[]> {
  const pairs = proposals.filter(({ link }) => link === "duplicate-of");
  const parted = await findParted(db, pairs);
  // There may be hundreds that only share a signature. They are read when the matcher comes to them.
  const judged = pairs.filter((pair) => !parted.has(pair) && (pair.basis !== "signature" || pair.matched));
  const compared = await comparePairs(db, judged);
  const ended = await findEnded(db, judged);
  return proposals.flatMap((proposal): Proposal | [] => {
    // Only a person's word makes a pair worth asking about that some release tells apart.
    if (parted.has(proposal)) return proposal.evidence.length > 0 ? { ...proposal, basis: "guessed" } : [];
    const found = compared.get(proposal);
    if (!found) return proposal;
    if (!isWorthAsking(proposal, found)) return [];
    const basis = basisWith(proposal, found, ended.has(proposal));
    return { ...proposal, basis, score: (proposal.score + found.likeness) / 2 };
  });
}
