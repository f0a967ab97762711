import type { Claim, ThreadFacts } from "@/lib/claims";
import { repoOfProject } from "@/lib/compilers";
import type { Evidence, LinkJson } from "@/lib/contract/links";
import type { ReportEffects } from "@/lib/decisions";
import {
  type TracedFix,
  type CommitPool,
  Identifier,
  isKey,
  sameRef,
  type Spellings,
  tokenOf,
} from "@/lib/history";
import type { LinkKind } from "@/lib/model/decisions";
import { compareKeys, projectOf, slugOf } from "@/lib/model/keys";
import type { RunSummary } from "@/lib/runs";
import { ownStatus } from "../own-status";
import type { OwnStatus } from "../settle-status";
import { type WeighedFix, weighFixes } from "./weigh-fixes";

type WeighedLink = Pick<LinkJson, "kind" | "target" | "status" | "evidence"> & { targetSlug: string };

export type Target = { slug: string; key: string; isIssue: boolean };

/** What is known beyond any one report. `targetOf` follows aliases. */
export type LinkContext = { pool: CommitPool; spellings: Spellings; targetOf(key: string): Target };

/** `names` are its slug and aliases. `claims` include what other threads say of it. */
export type Subject = {
  slug: string;
  names: string[];
  facts: ThreadFacts;
  claims: Claim[];
  decided: ReportEffects;
  runs?: RunSummary;
};

export type Weighed = { links: WeighedLink[]; fixes: WeighedFix[]; own: OwnStatus; tokens: string[] };

const MOST_EVIDENCE = 5;

const strongest = (evidence: Evidence[]): Evidence[] =>
  [...new Map(evidence.map((one) => [`${one.origin} ${one.text}`, one])).values()].slice(0, MOST_EVIDENCE);

/** "Fixed by #5" where #5 turns out to be an issue, and "same as #6" where #6 is a pull request, only relate. */
function checkKind(claim: Claim, context: LinkContext): Claim {
  if (!isKey(claim.target)) return claim;
  const isWrong =
    claim.kind === "duplicate-of"
      ? context.pool.find(claim.target, null) !== null && !context.targetOf(claim.target).isIssue
      : claim.kind !== "backport-of" && context.targetOf(claim.target).isIssue;
  return isWrong ? { ...claim, kind: "related" } : claim;
}

function weighOthers(
  context: LinkContext,
  identifier: Identifier,
  { slug, decided }: Subject,
  claims: Claim[],
): WeighedLink[] {
  const links = new Map<string, WeighedLink>();
  const locate = (
    kind: LinkKind,
    ref: string,
    repo?: string,
  ): [string, Omit<WeighedLink, "status" | "evidence">] => {
    const isReport = isKey(ref) && (kind === "duplicate-of" || kind === "related");
    const target = isReport ? context.targetOf(ref).key : identifier.name(ref, repo);
    const targetSlug = isReport ? context.targetOf(ref).slug : slugOf(target);
    return [`${kind} ${targetSlug}`, { kind, target, targetSlug }];
  };
  const add = (kind: LinkKind, ref: string, isFirm: boolean, evidence: Evidence, repo?: string): void => {
    const [id, link] = locate(kind, ref, repo);
    const earlier = links.get(id);
    const isFirst = (isFirm && earlier?.status !== "confirmed") || evidence.origin === "decision";
    const all = isFirst ? [evidence, ...(earlier?.evidence ?? [])] : [...(earlier?.evidence ?? []), evidence];
    links.set(id, {
      ...link,
      status: isFirm ? "confirmed" : (earlier?.status ?? "suggested"),
      evidence: strongest(all),
    });
  };

  for (const { kind, target, certainty, evidence, repo } of claims)
    add(kind, target, certainty === "firm", evidence, repo);
  for (const { kind, ref, isConfirmed, evidence } of decided.links) {
    if (isConfirmed) add(kind, ref, true, evidence);
    else links.delete(locate(kind, ref)[0]);
  }
  return [...links.values()].filter(
    ({ kind, targetSlug }) =>
      targetSlug !== slug && !(kind === "duplicate-of" && decided.separatedFrom.has(targetSlug)),
  );
}

/** Dates a fix that no imported commit dates: exactly if it closed the issue itself, and else as no later than the closing. */
function closingOf({ evidence, steps }: TracedFix, facts: ThreadFacts): TracedFix["closedIssue"] {
  if (steps.some(({ role, date, isAuthorDate }) => role === "main" && date && !isAuthorDate))
    return undefined;
  const closing = evidence.find(
    ({ origin, at }) => origin === "event" && facts.closedByChangeAt.includes(at ?? ""),
  );
  if (closing?.at) return { at: closing.at, isExact: true };
  // A maintainer may tag a fix that came long after the closing.
  const said = evidence.filter(({ origin }) => origin !== "decision");
  if (!facts.isClosedAsDone || !facts.closedAt || said.length === 0) return undefined;
  return { at: said.reduce((last, { at }) => (at && at > last ? at : last), facts.closedAt), isExact: false };
}

/** A report's links, fixes and status. The result depends on what is stored, and not on the order it came in. */
export function weighLinks(context: LinkContext, subject: Subject): Weighed {
  const { facts } = subject;
  const identifier = new Identifier(context.pool, context.spellings, repoOfProject(projectOf(facts.key)));
  const claims = subject.claims.map((claim) => checkKind(claim, context));
  const fixes = weighFixes(context.pool, identifier, {
    ...subject,
    claims: claims.filter(({ kind }) => kind === "fixed-by"),
  }).map(({ change, status }) => {
    const closedIssue = status === "confirmed" && closingOf(change, facts);
    return {
      status,
      change: { ...change, evidence: strongest(change.evidence), ...(closedIssue && { closedIssue }) },
    };
  });
  const others = weighOthers(
    context,
    identifier,
    subject,
    claims.filter(({ kind }) => kind !== "fixed-by"),
  );

  const closer = [
    ...others.flatMap(({ kind, target }) => (kind === "related" ? [] : target)),
    ...fixes.flatMap(({ change }) => [
      change.ref,
      ...change.spellings,
      ...change.reportedBackports.flatMap(({ ref }) => ref ?? []),
    ]),
    ...facts.backports.flatMap(({ ref }) => ref ?? []),
  ];
  const isCovered = ({ kind, target, evidence }: WeighedLink): boolean =>
    kind === "related" &&
    evidence[0]?.origin !== "decision" &&
    closer.some((ref) => sameRef(ref, target) || sameRef(ref, identifier.name(target)));
  const links = [
    ...fixes.flatMap(({ change: { ref, evidence }, status }): WeighedLink[] =>
      status === "reverted"
        ? []
        : [{ kind: "fixed-by", target: ref, targetSlug: slugOf(ref), status, evidence }],
    ),
    ...others.filter((link) => !isCovered(link)),
  ];
  const [original] = others
    .filter(({ kind, status }) => kind === "duplicate-of" && status === "confirmed")
    .sort((a, b) => compareKeys(a.targetSlug, b.targetSlug))
    .map(({ target, targetSlug }) => ({ slug: targetSlug, key: target }));
  const rejected = subject.decided.fixes
    .flatMap(({ ref, isConfirmed }) => (isConfirmed ? [] : identifier.trace(ref).change))
    .flatMap(({ ref, spellings }) => [ref, ...spellings]);
  // A commit's id depends on the order of import, and nothing reads a cause's.
  const causes = others
    .filter(({ kind, status }) => kind === "introduced-by" && status === "confirmed")
    .map(({ target }) => identifier.trace(target).change)
    .map((cause) => ({ ...cause, steps: cause.steps.map((step) => ({ ...step, id: 0 })) }))
    .sort((a, b) => a.ref.localeCompare(b.ref));
  const named = [...subject.claims.map(({ target }) => target), ...others.map(({ target }) => target)].map(
    tokenOf,
  );
  return {
    links,
    fixes,
    own: { ...ownStatus({ ...subject, fixes, original, rejected }), ...(causes.length > 0 && { causes }) },
    tokens: [...new Set([...identifier.tokens, ...named])],
  };
}
