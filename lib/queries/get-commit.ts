import type { BackportMethod, FixJson } from "@/lib/contract/links";
import type { ReleaseState } from "@/lib/contract/releases";
import type { Reader } from "@/lib/db/client";
import {
  commitThatBringsFix,
  type TracedFix,
  type History,
  homeSteps,
  Identifier,
  isPlaced,
  isReverted,
  landedBackports,
  NOT_IMPORTED,
  parseFixRef,
  type ReleaseLine,
  sameRef,
  type Step,
  type Tie,
  tiesOf,
} from "@/lib/history";
import { bugOf, byFixStatus, findingOf } from "@/lib/releases";
import { loadFixStatuses } from "@/lib/store/load-fix-statuses";
import { loadHistories } from "@/lib/store/load-histories";
import { loadLinkContext } from "@/lib/store/load-link-context";
import { releaseStates, whereFixed } from "@/lib/wording";

/** A run of one line's releases that have the change by the commit `ref`. With none, only the branch has it. */
type Shipment = {
  line: string | null;
  ref: string;
  isImported: boolean;
  /** Null for the original. */
  method: BackportMethod | null;
  releases: string[];
};

export type CommitReport = {
  key: string;
  title: string | null;
  status: FixJson["status"] | null;
  /** Of a report that it fixes. */
  releases?: ReleaseState[];
};

export type CommitView = {
  hash: string;
  repo: string | null;
  /** Null for a commit that only threads or maintainers name. */
  imported: {
    author: string | null;
    date: string | null;
    message: string;
    branch: string | null;
    role: Step["role"] | null;
  } | null;
  spellings: string[];
  ties: { kind: Tie["kind"]; hash: string; subject: string; method: BackportMethod | null }[];
  /** Its landings and reverts on main, when there is more than one. */
  landings: Step[];
  isReverted: boolean;
  hasHistory: boolean;
  /** Where it is, as its reports say it: "in 21.1.0 and later". Null if nothing places it. */
  released: string | null;
  shipments: Shipment[];
  /** What `git tag --contains` gives, whatever was reverted since. Null without a clone. */
  tags: string[] | null;
  fixed: CommitReport[];
  introduced: CommitReport[];
};

function lineShipments(change: TracedFix, history: History, line: ReleaseLine): Shipment[] {
  const shipments: Shipment[] = [];
  let previous: Step | null = null;
  for (const tip of [...line.releases, { ...line.tip, name: null }]) {
    const step = commitThatBringsFix(change, history, tip);
    if (step && step !== previous)
      shipments.push({
        line: line.name,
        ref: step.hash,
        isImported: true,
        method: step.method,
        releases: [],
      });
    if (step && tip.name) shipments.at(-1)?.releases.push(tip.name);
    previous = step;
  }
  return shipments;
}

/** The newest line first, and then the backports that only threads or maintainers tell of. */
function shipmentsOf(change: TracedFix, history: History | undefined): Shipment[] {
  const inGit = history?.lines.toReversed().flatMap((line) => lineShipments(change, history, line)) ?? [];
  const inThreads = landedBackports(change, history)
    .filter(({ ref }) => inGit.every((shipment) => shipment.ref !== ref))
    .map(({ ref, branch, method, release }) => ({
      line: branch,
      ref,
      isImported: change.steps.some(({ hash }) => hash === ref),
      method,
      releases: release ? [release] : [],
    }));
  return [...inGit, ...inThreads.reverse()];
}

/** Null when neither a history nor a report knows the ref. */
export async function getCommit(db: Reader, given: string): Promise<CommitView | null> {
  const ref = parseFixRef(given, null);
  if (!ref) return null;
  const { pool, spellings } = await loadLinkContext(db, [ref]);
  const identifier = new Identifier(pool, spellings, null);
  const hash = identifier.name(ref);
  const found = pool.find(hash, null);
  const commit = found?.id === NOT_IMPORTED ? null : found;
  const traced = identifier.trace(hash).change;
  const ties = commit ? tiesOf(pool, commit) : [];
  // A backport of several changes fixes what each of them does.
  const originals = ties.flatMap(({ kind, to }) =>
    kind === "copies" ? identifier.traceCommit(to).change.ref : [],
  );
  const fixRefs = [traced.ref, traced.ref.toLowerCase(), ...originals];

  const rows = await db.$queryRaw<(CommitReport & { slug: string; change: TracedFix })[]>`
    SELECT slug, r.key, r.title, f.status, f.change FROM "Fix" f JOIN "Report" r USING (slug)
    WHERE f.ref = ANY(${fixRefs}::text[]) ORDER BY r."sortKey" LIMIT 200`;
  const statuses = await loadFixStatuses(
    db,
    rows.map(({ slug }) => slug),
  );
  const fixes = rows
    .flatMap(({ slug, key, title, change }) => {
      const held = statuses.get(slug)?.fixes.find((fix) => fix.change.ref === change.ref);
      return held ? { ...held, slug, key, title } : [];
    })
    .sort(byFixStatus);
  const introduced = await db.$queryRaw<CommitReport[]>`
    SELECT r.key, r.title, l.status FROM "Link" l JOIN "Report" r USING (slug)
    WHERE l."targetSlug" = ${hash.toLowerCase()} AND l.kind = 'introduced-by' ORDER BY r."sortKey" LIMIT 200`;
  if (!commit && fixes.length + introduced.length === 0) return null;

  const repo = commit?.repo ?? fixes[0]?.change.repo ?? traced.repo;
  const change = {
    ...traced,
    reportedBackports: fixes.flatMap((fix) =>
      fix.change.ref === traced.ref ? fix.change.reportedBackports : [],
    ),
  };
  const history = (await loadHistories(db, repo ? [repo] : [])).get(repo ?? "");
  const row = commit && (await db.commit.findUnique({ where: { id: commit.id }, select: { message: true } }));
  const closed = commit?.facts.closes.map(({ key }) => key) ?? [];
  const { targetOf } = await loadLinkContext(db, closed);
  const home = homeSteps(change);
  const own = fixes.find((fix) => fix.change.ref === traced.ref);
  const releasesOf = (slug: string): ReleaseState[] | undefined => {
    const status = statuses.get(slug);
    return status && releaseStates(findingOf(bugOf(status)));
  };
  return {
    hash,
    repo,
    imported: commit && {
      author: commit.author,
      date: commit.date,
      message: row?.message ?? "",
      branch:
        commit.place && pool.locate(commit).role === "main"
          ? (history?.facts.mainBranch ?? null)
          : pool.locate(commit).branch,
      role: commit.place && pool.locate(commit).role,
    },
    spellings: commit?.facts.names ?? change.spellings,
    ties: ties.map(({ kind, to, method }) => ({
      kind,
      hash: to.hash,
      subject: to.facts.subject,
      method,
    })),
    landings: home.length > 1 ? home : [],
    isReverted: isReverted(change),
    hasHistory: history !== undefined && isPlaced(change),
    released: isReverted(change) ? null : whereFixed({ change: own?.change ?? change, history }),
    shipments: shipmentsOf(change, history),
    tags: (commit?.place && history?.tagsContaining(commit.place)) ?? null,
    fixed: [
      ...fixes
        .filter((fix, index) => fixes.findIndex(({ key }) => key === fix.key) === index)
        .map(({ slug, key, title, status }) => ({ key, title, status, releases: releasesOf(slug) })),
      ...closed
        .filter(
          (key, index) =>
            !targetOf(key).isIssue && closed.findIndex((other) => sameRef(other, key)) === index,
        )
        .map((key) => ({ key, title: null, status: null })),
    ],
    introduced,
  };
}
