import { compilerOfProject } from "@/lib/compilers";
import type { Reader } from "@/lib/db/client";
import type { Report } from "@/lib/db/generated/client";
import { type Profile, profileOf } from "@/lib/match";
import { slugOf } from "@/lib/model/keys";
import { findBroadFailure, type Signed } from "@/lib/signature";
import { matchProfile } from "../matching/match-profile";

/** Labels for the symptom or the state of the work. Those of one report say nothing of the next. */
const NOT_A_COMPONENT = [
  /crash|\bice\b|\bhang|miscompil|\bbug|regression|valid|diverges|missed|slow|fuzzer/i,
  /release|confirmed|duplicate|needs|waiting|triage|good first|help wanted|new issue|priority/i,
  /incomplete|obsolete|stale|question|wontfix|worksforme/i,
  // Rust's category, effort, impact, priority and status: "C-bug", "P-high"
  /^[CEIPS]-/,
];

export const componentsIn = (labels: string[]): string[] =>
  labels.filter((label) => !NOT_A_COMPONENT.some((pattern) => pattern.test(label)));

/** Weights are on the scale of match scores. bench/labels.ts measures what they give. */
const VOTE = {
  matches: 15,
  /** Each report from the same pass or tool, and all of them together. */
  peer: 0.05,
  allPeers: 0.6,
  /** Cast for no label, so that one weak match is not a majority. */
  doubt: 0.2,
  majority: 0.55,
};
const MOST_PEERS = 200;

type Vote = { components: string[]; weight: number };

function elect(votes: Vote[]): string[] {
  const cast = votes.filter(({ components }) => components.length > 0);
  const needed = VOTE.majority * cast.reduce((sum, { weight }) => sum + weight, VOTE.doubt);
  const sums = new Map<string, number>();
  for (const { components, weight } of cast)
    for (const label of components) sums.set(label, (sums.get(label) ?? 0) + weight);
  return [...sums].flatMap(([label, sum]) => (sum >= needed ? label : [])).sort();
}

async function matchVotes(db: Reader, { slug, project }: Report, profile: Profile): Promise<Vote[]> {
  const matches = await matchProfile(db, profile, VOTE.matches, {
    group: null,
    slugs: [slug],
  });
  const scores = new Map(matches.map((match) => [slugOf(match.report), match.score]));
  const matched = await db.report.findMany({
    where: { project, slug: { in: [...scores.keys()] } },
    select: { slug: true, labels: true },
  });
  return matched.map((row) => ({ components: componentsIn(row.labels), weight: scores.get(row.slug) ?? 0 }));
}

/** The latest reports of crashes in this pass, or with no pass, of those in the report's tool. */
async function peerVotes(db: Reader, { slug, project, tool }: Report, pass: string | null): Promise<Vote[]> {
  if (!pass && !tool) return [];
  const latest = await db.report.findMany({
    where: {
      project,
      slug: { not: slug },
      labels: { isEmpty: false },
      ...(pass ? { pass } : { pass, tool }),
    },
    select: { labels: true },
    orderBy: { sortKey: "desc" },
    take: MOST_PEERS,
  });
  const peers = latest
    .map(({ labels }) => componentsIn(labels))
    .filter((components) => components.length > 0);
  return peers.map((components) => ({
    components,
    weight: Math.min(VOTE.peer, VOTE.allPeers / peers.length),
  }));
}

async function electLabels(db: Reader, report: Report, crash: Signed): Promise<string[]> {
  const profile = profileOf(crash, null);
  const broad = findBroadFailure(crash.message, crash.signature.topFrame);
  if (!broad || broad.isAtTheFault)
    return elect([...(await matchVotes(db, report, profile)), ...(await peerVotes(db, report, report.pass))]);
  // The reports that fail one verifier look alike, whichever component did the damage. A pass that ran alone did it.
  const [pass, ...others] = profile.pipeline;
  return pass && others.length === 0 ? elect(await peerVotes(db, report, pass)) : [];
}

/** The component labels that the project's similar reports agree on. The report's own labels have no vote. */
export async function suggestLabels(db: Reader, report: Report, crash: Signed): Promise<string[]> {
  const targets = compilerOfProject(report.project)?.project?.targetLabels;
  const own = crash.architecture && targets?.of(crash.architecture).toLowerCase();
  // Similar crashes happen on many targets, so only the log can say which this one is on.
  return (await electLabels(db, report, crash)).filter(
    (label) => !targets || !label.startsWith(targets.prefix) || label.toLowerCase() === own,
  );
}
