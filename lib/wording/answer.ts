import { dayOf } from "@/lib/compilers";
import type { Advice, Answer } from "@/lib/contract/links";
import { cherryPickCommand, NOT_IMPORTED, shortRef } from "@/lib/history";
import { count } from "@/lib/model/count";
import {
  advise,
  confirmedFixes,
  crashesDespiteFix,
  type Finding,
  type FixStatus,
  landingOf,
  tellingStatus,
} from "@/lib/releases";
import { listOf, quoted, sentence } from "./sentences";
import { releaseStates } from "./word-evidence";
import { pendingBackports, wordPendingBackport } from "./word-fix";
import { wordAction, wordRemedy } from "./word-remedy";
import { wordStatus } from "./word-status";

/** A commit from around the time that a report was closed, which names its issue, pass or function. */
export type NearbyCommit = { hash: string; repo: string; subject: string; mentions: string };

/** A last comment is worth quoting only if it may say why the report was closed. */
const TELLS_OF_THE_END =
  /\b(?:fix|clos|resolv|duplicat|invalid|intended|expected|not a bug|revert|reproduc|support)/i;

/** Fixed or not, with the subject of the fix or of the likeliest one. */
function wordFixedOrNot(finding: Finding): string {
  const { status, fix } = finding;
  const named = status.fixes.filter((one) => one.status === (fix ? "confirmed" : "suggested"));
  const subject = (fix ? named.length === 1 : status.fixes[0] === named[0]) && named[0]?.change.subject;
  return sentence(wordStatus(finding) + (subject ? `: ${quoted(subject)}` : ""));
}

/** Whether a report ends with no word of its fix, so that the commits near its closing are worth a look. */
export const lacksFixAtClosing = ({ status, closedAt }: FixStatus): boolean =>
  closedAt !== null && ["closed", "gone-on-trunk"].includes(status);

/** A crash of another kind says nothing of this bug, but whoever upgrades will meet it. */
function otherCrashOnUpgrade(finding: Finding): string[] {
  const { upgradeTo } = advise(finding);
  const versions = finding.status.runs.runs.flatMap(({ outcome, version }) =>
    outcome === "other-crash" && upgradeTo && version.localeCompare(upgradeTo, "en", { numeric: true }) >= 0
      ? version
      : [],
  );
  return versions.length > 0
    ? [`On ${listOf([...new Set(versions)])} the reproducer crashes in another way.`]
    : [];
}

function wordNotes(finding: Finding, nearby: NearbyCommit[]): string[] {
  const { status, state, evidence } = finding;
  const { status: ending, lastWord } = tellingStatus(status);
  const isTelling =
    ["closed", "wont-fix", "duplicate"].includes(ending) && TELLS_OF_THE_END.test(lastWord?.text ?? "");
  const despite = state.state === "fixed" ? [] : crashesDespiteFix(evidence);
  const pending = state.state === "fixed" ? [] : confirmedFixes(status).flatMap(pendingBackports);
  return [
    ...(despite.length > 0
      ? [`The reproducer still crashes on ${listOf(despite)}, which should have the fix.`]
      : []),
    ...otherCrashOnUpgrade(finding),
    ...pending.map(wordPendingBackport).map(sentence),
    ...(lastWord && isTelling
      ? [`Last word${lastWord.author ? `, from ${lastWord.author}` : ""}: ${quoted(lastWord.text)}`]
      : []),
    ...nearby.map(
      ({ hash, subject, mentions }) =>
        `Near the closing, ${shortRef(hash)} names ${mentions}: ${quoted(subject)}`,
    ),
  ];
}

function adviceOf(finding: Finding, known: string, action: string, nearby: NearbyCommit[]): Advice {
  const { status, outcome, missing } = finding;
  const commands = missing.flatMap(({ change, history }) => cherryPickCommand(change, history) ?? []);
  return {
    lines: [known, wordFixedOrNot(finding), action],
    notes: [...new Set(wordNotes(finding, nearby))],
    cherryPick: (outcome !== "has-fix" && commands.join(" && ")) || null,
    refs: [
      { ref: status.key, repo: null, isImported: true },
      ...(status.original
        ? [{ ref: status.original.key, repo: null, isImported: !!status.original.status }]
        : []),
      ...status.fixes.flatMap(({ via, change: { ref, repo, steps, reportedBackports } }) => [
        ...(via ? [{ ref: via, repo: null, isImported: true }] : []),
        { ref, repo, isImported: steps.some(({ hash, id }) => hash === ref && id !== NOT_IMPORTED) },
        ...reportedBackports.flatMap((backport) =>
          backport.ref ? { ref: backport.ref, repo, isImported: false } : [],
        ),
      ]),
      ...nearby.map(({ hash, repo }) => ({ ref: hash, repo, isImported: true })),
    ],
  };
}

type Question = {
  /** Whether the match is a duplicate, and not merely likely. */
  isSure: boolean;
  nearby?: NearbyCommit[];
};

/** Whether a more exact version, a commit or a date would tell more. */
function asksForBuild({ asked, outcome, state, fix, location }: Finding): boolean {
  const isDatable =
    location.unplaced !== null && !asked.build.day && !!fix && landingOf(fix.change).latest !== null;
  return !!asked.isUnreadable || (outcome === "cannot-tell" && (state.need === "exact-build" || isDatable));
}

const UNREADABLE = "What you gave as your build is not a version, a commit or a date.";

/** What a match means for the person who pasted the log. */
export function answer(finding: Finding, { isSure, nearby = [] }: Question): Answer {
  const { status, outcome, fix, asked } = finding;
  const remedy = advise(finding);
  // Nobody answers on a report that was closed as a duplicate, so its original is the one to follow.
  const followed = status.original
    ? `${status.original.key}, through its duplicate ${status.key}`
    : status.key;
  const known =
    outcome === "has-fix"
      ? `May be new, though it looks like ${followed}.`
      : `${isSure ? "Known" : "Probably known"} as ${followed}.`;
  const action = asked.isUnreadable
    ? `${wordRemedy(finding, remedy)} ${UNREADABLE}`
    : wordAction(finding, remedy);
  const advice = adviceOf(finding, known, action, nearby);
  return {
    outcome,
    sentence: advice.lines.join(" "),
    report: status.key,
    fix: fix?.change.ref ?? null,
    upgradeTo: remedy.upgradeTo ?? remedy.worthTrying?.release ?? null,
    workaround: status.workaround,
    asksForBuild: asksForBuild(finding),
    releases: releaseStates(finding),
    ...advice,
  };
}

type Circumstances = { groupSize: number; seenAgain: boolean; nearby: NearbyCommit[] };

/** The same three lines for a report's own page, where no build is asked about. */
export function adviseOnReport(finding: Finding, { groupSize, seenAgain, nearby }: Circumstances): Advice {
  const known = seenAgain
    ? "May be new: the build in this report already had its group's fix."
    : `Known ${groupSize > 1 ? `from ${count(groupSize, "report")}` : `as ${finding.status.key}`}.`;
  const landed = finding.fix && landingOf(finding.fix.change).latest;
  const since = landed ? ` On main after ${dayOf(landed)}, the same crash is a new bug.` : "";
  return adviceOf(finding, known, wordRemedy(finding, advise(finding)) + since, nearby);
}
