import type { Evidence, LinkJson } from "@/lib/contract/links";
import type { LinkKind } from "@/lib/model/decisions";
import { projectOf, slugOf } from "@/lib/model/keys";
import type { CommitPool } from "../history/commit-pool";
import { Identifier } from "../history/identify";
import type { Spellings } from "../read/spellings";
import { isKey, sameRef } from "../refs";
import type { ReportStatus } from "../status/status";
import { tokenOf } from "../tokens";
import type { Claim, Decided, ThreadFacts } from "../types";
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
  decisions: Decided[];
};

export type Weighed = { links: WeighedLink[]; fixes: WeighedFix[]; status: ReportStatus; tokens: string[] };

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
  { slug, decisions }: Subject,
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
  const separated = new Set<string>();
  for (const { action, evidence } of decisions) {
    if (action.kind === "separate") {
      for (const other of action.report === slug ? action.others : [action.report]) separated.add(other);
    } else if (action.kind === "merge") {
      separated.delete(action.report === slug ? action.other : action.report);
    } else if (action.kind === "confirm-link" && action.link !== "fixed-by" && action.report === slug) {
      add(action.link, action.target, true, evidence);
      if (action.link === "duplicate-of") separated.delete(context.targetOf(action.target).slug);
    } else if (action.kind === "reject-link" && action.report === slug) {
      links.delete(locate(action.link, action.target)[0]);
    }
  }
  return [...links.values()].filter(
    ({ kind, targetSlug }) => targetSlug !== slug && !(kind === "duplicate-of" && separated.has(targetSlug)),
  );
}

function statusOf(
  { facts, decisions, slug }: Subject,
  links: WeighedLink[],
  fixes: WeighedFix[],
): ReportStatus {
  // A maintainer's status stands over a fix that they did not tag after it.
  const last = decisions.findLast(
    ({ action }) =>
      action.report === slug &&
      (action.kind === "set-status" ||
        action.kind === "tag-fix" ||
        (action.kind === "confirm-link" && action.link === "fixed-by")),
  );
  const decided = decisions.findLast(({ action }) => action.report === slug && action.kind === "set-status");
  const isFixed = fixes.some(({ status }) => status === "confirmed");
  if (decided?.action.kind === "set-status" && (decided === last || !isFixed)) return decided.action.status;
  if (isFixed) return "fixed";
  if (fixes.some(({ status }) => status === "reverted")) return "reverted";
  if (links.some(({ kind, status }) => kind === "duplicate-of" && status === "confirmed")) return "duplicate";
  const isOverruled = decisions.some(
    ({ action }) =>
      action.kind === "separate" || (action.kind === "reject-link" && action.link === "duplicate-of"),
  );
  return facts.status === "duplicate" && isOverruled ? (facts.state ?? "unknown") : facts.status;
}

/** A report's links, fixes and status. The result depends on what is stored, and not on the order it came in. */
export function weighLinks(context: LinkContext, subject: Subject): Weighed {
  const { slug, facts, decisions } = subject;
  const identifier = new Identifier(context.pool, context.spellings, projectOf(facts.key));
  const claims = subject.claims.map((claim) => checkKind(claim, context));
  const fixes = weighFixes(context.pool, identifier, {
    ...subject,
    claims: claims.filter(({ kind }) => kind === "fixed-by"),
    decisions: decisions.filter(({ action }) => action.report === slug),
  }).map((fix) => ({ ...fix, change: { ...fix.change, evidence: strongest(fix.change.evidence) } }));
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
      ...change.told.flatMap(({ ref }) => ref ?? []),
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
  const named = [...subject.claims.map(({ target }) => target), ...others.map(({ target }) => target)].map(
    tokenOf,
  );
  return {
    links,
    fixes,
    status: statusOf(subject, links, fixes),
    tokens: [...new Set([...identifier.tokens, ...named])],
  };
}
