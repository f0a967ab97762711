import { statusRank, toStatus } from "@/lib/claims";
import { UNKNOWN_BUILD } from "@/lib/crash";
import type { Reader } from "@/lib/db/client";
import { slugOf } from "@/lib/model/keys";
import { loadFixStatuses } from "@/lib/store/load-fix-statuses";
import { fixesForBuild } from "../answer-for-build";
import type { Match } from "./match-profile";

const rankOf = ({ status }: Match): number => statusRank(toStatus(status));

/** Whether one report's build lacked another's fix. It is then a copy of the old bug, and no new one. */
async function predatesFix(db: Reader, report: Match, fixed: Match): Promise<boolean> {
  const row = await db.report.findUnique({
    where: { slug: slugOf(report.report) },
    select: { version: true, tool: true, createdAt: true },
  });
  const crashed = { build: UNKNOWN_BUILD, tool: row?.tool, stated: row?.version ?? "trunk" };
  const [fix] = (await fixesForBuild(db, [slugOf(fixed.report)], crashed, row?.createdAt)).values();
  return fix?.buildHasFix === false;
}

/** The report that knows most among those that are this bug, or one that would be but for its fix. */
async function findMostTelling(db: Reader, matches: Match[]): Promise<Match | null> {
  const [first] = matches;
  if (!first || first.verdictIgnoringFix === "related") return null;
  // Whether a report is open or closed says nothing of a fix, so among such reports the best match answers.
  const [telling] = matches
    .filter((match) => match.verdict !== "related" && rankOf(match) < statusRank("open"))
    .sort((a, b) => rankOf(a) - rankOf(b));
  if (telling || first.buildHasFix) return telling ?? first;
  const fixed = matches.find(
    ({ buildHasFix, verdictIgnoringFix }) => buildHasFix && verdictIgnoringFix !== "related",
  );
  return fixed && (await predatesFix(db, first, fixed)) ? fixed : first;
}

/** The match to follow. A known duplicate gives way to its original, if that fits as surely. */
export async function chooseAnsweringMatch(db: Reader, matches: Match[]): Promise<Match | null> {
  const chosen = await findMostTelling(db, matches);
  if (!chosen) return null;
  const peers = matches.filter(
    (match) =>
      match !== chosen &&
      match.group === chosen.group &&
      match.verdictIgnoringFix === chosen.verdictIgnoringFix,
  );
  if (peers.length === 0) return chosen;
  const [status] = (await loadFixStatuses(db, [slugOf(chosen.report)])).values();
  return peers.find(({ report }) => report === status?.original?.key) ?? chosen;
}
