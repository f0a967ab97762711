import { type Regression, type Remark, statusLabel } from "@/lib/claims";
import { versionName } from "@/lib/compilers";
import type { BackportMethod, LinkJson } from "@/lib/contract/links";
import { commitPath, reportPath } from "@/lib/contract/paths";
import {
  firstRelease,
  type HeldFix,
  homeSteps,
  isHash,
  landedBackports,
  lineNamed,
  mainRelease,
  NOT_IMPORTED,
  refUrl,
  type Release,
  sameRef,
  shortRef,
  type ReportedBackport,
} from "@/lib/history";
import type { Thread } from "@/lib/model/thread";
import type { TimelineItem } from "@/lib/releases";

export const METHOD_WORDS: Record<BackportMethod, string> = {
  trailer: "by the hash in its message",
  "pull-request": "by its pull request number",
  subject: "by its subject alone",
  thread: "by the thread",
  maintainer: "by a maintainer",
};

type Story = {
  thread: Thread;
  project: string | null;
  fixes: HeldFix[];
  links: LinkJson[];
  regression: Regression | null;
  remark: Remark | null;
  backports: ReportedBackport[];
};

const item = (kind: TimelineItem["kind"], text: string, more: Partial<TimelineItem> = {}): TimelineItem => ({
  kind,
  text,
  detail: null,
  at: null,
  href: null,
  isSuggested: false,
  ...more,
});

const tagUrl = (repo: string | null, { name }: Release): string =>
  `https://github.com/${repo}/releases/tag/${encodeURIComponent(name)}`;

function originItems({ regression, links, project }: Story): TimelineItem[] {
  const { firstBad, lastGood } = regression ?? {};
  const causes = links.filter(({ kind }) => kind === "introduced-by");
  return [
    ...(lastGood
      ? [item("introduced", `Last good in ${lastGood.value}`, { detail: lastGood.quote, href: lastGood.url })]
      : []),
    ...(firstBad
      ? [
          item("introduced", `First bad ${firstBad.value === "trunk" ? "on" : "in"} ${firstBad.value}`, {
            detail: firstBad.quote,
            href: firstBad.url,
          }),
        ]
      : []),
    ...causes.map(({ target, title, status, evidence }) =>
      item("introduced", `Introduced by ${shortRef(target)}`, {
        detail: title ?? evidence[0]?.text,
        href: title && isHash(target) ? commitPath(target) : refUrl(target, project),
        isSuggested: status === "suggested",
      }),
    ),
  ];
}

function requestItem({ state, branch, ref, evidence }: ReportedBackport): TimelineItem {
  const text = `Backport${branch ? ` to ${branch}` : ""} ${state}`;
  const detail =
    state === "failed" ? evidence.text : `${ref ? `In ${shortRef(ref)}. ` : ""}Not known to have landed.`;
  return item(state === "failed" ? "backport-failed" : "backport-requested", text, {
    detail,
    at: evidence.at,
    href: evidence.url,
  });
}

function fixItems({ change, status, via, history }: HeldFix): TimelineItem[] {
  const { ref, repo, evidence } = change;
  const isSuggested = status === "suggested";
  const whose = via ? `, the fix for ${via}` : "";
  const home = homeSteps(change);
  const first = home.findIndex(({ applies }) => applies);
  const landings = home.map(({ id, hash, applies, subject, date }, index) => {
    const kind = !applies ? "reverted" : index === first ? "fixed" : "reapplied";
    const text = {
      fixed: `Fixed by ${shortRef(hash)}${whose}`,
      reverted: `Reverted by ${shortRef(hash)}`,
      reapplied: `Landed again as ${shortRef(hash)}`,
    }[kind];
    return item(kind, text, {
      detail: subject || null,
      at: date,
      href: id === NOT_IMPORTED ? refUrl(hash, repo) : commitPath(hash),
      isSuggested,
    });
  });
  const namedFix = item("fixed", `Fixed by ${shortRef(ref)}${whose}`, {
    detail: evidence[0]?.text,
    at: evidence[0]?.at,
    href: refUrl(ref, repo) ?? (via && reportPath(via)),
    isSuggested,
  });
  const said = change.revertedBy && {
    detail: change.revertedBy.text,
    at: change.revertedBy.at,
    href: change.revertedBy.url,
  };
  const fixed = [
    ...(landings.length > 0 ? landings : [namedFix]),
    ...(said ? [item("reverted", "Reverted", said)] : []),
  ];
  if (isSuggested) return fixed.slice(0, 1);

  const landed = landedBackports(change, history);
  const backports = landed.map((backport) => {
    const release =
      history && firstRelease(change, history, lineNamed(history, backport.branch)?.releases ?? []);
    const isImported = change.steps.some(({ hash }) => hash === backport.ref);
    const branch = backport.branch ? ` to ${backport.branch}` : "";
    const named = backport.release && ` ${release ? "in" : "for"} ${versionName(backport.release)}`;
    const where = named ?? `${branch}${history ? ", in no release yet" : ""}`;
    return item("backported", `Backported${where}`, {
      detail:
        backport.detail ??
        `${shortRef(backport.ref)}${named ? branch.replace("to", "on") : ""}, tied ${METHOD_WORDS[backport.method]}`,
      at: backport.at,
      href: isImported
        ? commitPath(backport.ref)
        : (change.reportedBackports.find((one) => one.state === "landed" && one.ref === backport.ref)
            ?.evidence.url ?? refUrl(backport.ref, repo)),
    });
  });
  const undone = change.steps
    .filter((step) => step.role === "release" && !step.applies && !home.includes(step))
    .map(({ hash, branch, subject, date }) =>
      item("reverted", `Reverted on ${branch ?? "a release branch"}`, {
        detail: subject,
        at: date,
        href: commitPath(hash),
      }),
    );
  const isAnswered = (request: ReportedBackport): boolean =>
    landed.some(
      (one) => !request.branch || one.branch === request.branch || sameRef(one.ref, request.ref ?? ""),
    );
  const requests = change.reportedBackports
    .filter((one) => one.state !== "landed" && !isAnswered(one))
    .map(requestItem);
  const release = mainRelease(change, history);
  const released = release
    ? [
        item("released", `Released in ${versionName(release.name)}`, {
          at: release.date,
          href: tagUrl(repo, release),
        }),
      ]
    : [];
  return [...fixed, ...requests, ...backports, ...undone, ...released];
}

/** In the order of the story, since many items have no date: cause, report, fix, backports, release. */
export function buildTimeline(story: Story): TimelineItem[] {
  const { thread, fixes, remark, backports } = story;
  const reported = item("reported", "Reported", { at: thread.createdAt, href: thread.url });
  const settled = fixes.filter(({ status }) => status !== "suggested");
  const isFixed = settled.some(({ status }) => status === "confirmed");
  const remarks =
    remark && !isFixed
      ? [
          item("remark", statusLabel(remark.status), {
            detail: remark.evidence.text,
            at: remark.evidence.at,
            href: remark.evidence.url,
          }),
        ]
      : [];
  return [
    ...originItems(story),
    reported,
    ...(isFixed ? settled : fixes).flatMap(fixItems),
    ...(settled.length === 0 ? backports.filter(({ state }) => state !== "landed").map(requestItem) : []),
    ...remarks,
    ...(thread.state === "closed" && !isFixed
      ? [item("closed", "Closed", { at: thread.closedAt, href: thread.url })]
      : []),
  ];
}
