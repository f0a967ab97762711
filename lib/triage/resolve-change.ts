import type { Transaction } from "@/lib/db/client";
import { type Change, linksReports } from "@/lib/decisions";
import type { Action } from "@/lib/model/decisions";
import { CrashdexError } from "@/lib/model/errors";
import { slugOf } from "@/lib/model/keys";
import {
  findReport,
  findReports,
  groupMembers,
  lookUpReports,
  readKey,
  type FoundReport,
} from "./find-report";
import { readRef } from "./read-ref";

async function resolveSplit(tx: Transaction, keys: string[]): Promise<Action[]> {
  const leaving = await findReports(tx, [...new Set(keys)]);
  const [first] = leaving;
  if (!first || leaving.some((report) => report.groupSlug !== first.groupSlug)) {
    throw new CrashdexError("conflict", "These reports are no longer in one group.");
  }
  const slugs = new Set(leaving.map((report) => report.slug));
  const others = (await groupMembers(tx, first)).filter(({ slug }) => !slugs.has(slug)).map(({ key }) => key);
  if (others.length === 0)
    throw new CrashdexError("invalid-input", "Leave at least one report in the group.");
  return leaving.map(({ key }) => ({ kind: "separate", report: key, others }));
}

async function resolveTarget(
  tx: Transaction,
  report: FoundReport,
  { link, target }: Extract<Change, { link: string }>,
): Promise<string> {
  // An automatic link may name its target in a way that nobody could type, such as an SVN revision.
  if (await tx.link.findFirst({ where: { slug: report.slug, kind: link, target } })) return target;
  if (!linksReports(link)) return readRef(target, report.key);
  const key = readKey(target, report.key);
  return (await lookUpReports(tx, [key]))[0]?.key ?? key;
}

async function resolveOnReport(
  tx: Transaction,
  report: FoundReport,
  change: Exclude<Change, { kind: "split" }>,
): Promise<Action[]> {
  const { key } = report;
  switch (change.kind) {
    case "tag-fix":
    case "tag-group-fix": {
      const ref = readRef(change.ref, key);
      const reports = change.kind === "tag-fix" ? [report] : await groupMembers(tx, report);
      if (reports.some(({ slug }) => slug === slugOf(ref))) {
        throw new CrashdexError("invalid-input", `${ref} is the report, not its fix.`);
      }
      return reports.map((member) => ({ kind: "tag-fix", report: member.key, ref }));
    }
    case "tag-backport":
      return [{ ...change, report: key, fix: readRef(change.fix, key), ref: readRef(change.ref, key) }];
    case "confirm-link":
    case "reject-link":
      return [{ ...change, report: key, target: await resolveTarget(tx, report, change) }];
    case "merge":
      return [{ ...change, report: key, other: (await findReport(tx, change.other, key)).key }];
    case "separate": {
      const others = await findReports(tx, change.others, key);
      return [{ ...change, report: key, others: others.map((other) => other.key) }];
    }
    default:
      return [{ ...change, report: key }];
  }
}

/** The actions to store for a change, with every key and ref in its lasting form. */
export async function resolveChange(tx: Transaction, change: Change): Promise<Action[]> {
  if (change.kind === "split") return resolveSplit(tx, change.reports);
  return resolveOnReport(tx, await findReport(tx, change.report), change);
}
