import type { ReleaseStatement } from "@/lib/claims";
import {
  compareNumbers,
  firstLineWith,
  lineOfVersion,
  lineOnMain,
  parseVersion,
  startsWithNumbers,
  type Version,
} from "@/lib/compilers";
import type { Evidence } from "@/lib/contract/links";
import {
  at,
  before,
  END,
  isBefore,
  lineSpan,
  mainPoint,
  type Point,
  since,
  type Span,
  START,
  upTo,
  versionSpan,
} from "../axis";
import type { FixStatus, Witness } from "../fix-status";
import { lineOf, numberedAs, type Project } from "../project";
import { pointOfVersion } from "./from-runs";
import type { ReleaseEvidence } from "./types";

type Said = Pick<ReleaseEvidence, "says" | "span" | "weight">;

const MAIN = "main";

function quoting(report: string, { text, url }: Evidence, said: Said[], fixedIn?: string): ReleaseEvidence[] {
  return said.map((one) => ({
    ...one,
    basis: "thread",
    source: { kind: "words", report, quote: text, url, fixedIn },
  }));
}

export function logEvidence(project: Project, { key, version }: Witness): ReleaseEvidence[] {
  const point = version && pointOfVersion(project, version);
  if (!version || !point) return [];
  const source = { kind: "log", report: key, version, isGuess: false } as const;
  return [{ says: "crashes", span: at(point), basis: "log", weight: "firm", source }];
}

/** What is new in 19 or 19.1.0 came to main while that was numbered 19. What is new in 19.1.3 came to the branch. */
const olderThan = (project: Project, numbers: number[]): Span =>
  upTo(before(numbers[2] ? numbers : lineOf(project, numbers)));

function readStatement(project: Project, statement: ReleaseStatement, filedAfter: string | null): Said[] {
  const { says, from, to, isStart, lacksAssertions, evidence } = statement;
  const saidOn = evidence.at ?? filedAfter;
  const mainLine = saidOn
    ? lineOnMain(numberedAs(project), saidOn, project.history?.cuts)?.numbers
    : undefined;
  const numbersOf = (name: string | null): number[] | undefined =>
    name === MAIN ? mainLine : parseVersion(name ?? "")?.numbers;

  if (says === "crashes") {
    const pointOf = (name: string | null): Point | null | undefined =>
      name === MAIN ? mainLine && mainPoint(mainLine) : pointOfVersion(project, name ?? "");
    const points = [...new Set([from, to])].map(pointOf).filter((point) => !!point);
    const start = isStart ? numbersOf(from) : undefined;
    return [
      ...points.map((point): Said => ({ says: "crashes", span: at(point), weight: "firm" })),
      ...(start ? [{ says: "compiles", span: olderThan(project, start), weight: "firm" } as const] : []),
    ];
  }
  const [oldest, newest] = [from, to].map((name) => parseVersion(name ?? ""));
  if (says !== "works" || !newest) return [];
  const span: Span = { from: oldest ? versionSpan(oldest).from : START, to: versionSpan(newest).to };
  return [{ says: "compiles", span, weight: lacksAssertions ? "weak" : "firm" }];
}

/** What people said of the builds that crash and that compile. */
export function statementEvidence(project: Project, witness: Witness): ReleaseEvidence[] {
  return witness.statements.flatMap((statement) =>
    quoting(witness.key, statement.evidence, readStatement(project, statement, witness.filedAfter)),
  );
}

/** A fix in a line's later release is a backport. A newer line has it only if it branched after the fix. */
function spansWithFix(project: Project, version: Version, saidAt: string | null): Span[] {
  const { numbers } = version;
  const { from } = versionSpan(version);
  const line = lineOfVersion(numberedAs(project), numbers);
  const first = line && parseVersion(line.firstRelease);
  const isBackport = first ? compareNumbers(numbers, first.numbers) > 0 : !!numbers[2];
  if (!isBackport) return [since(from)];
  const release = line?.releases.find(
    (one) => !one.isExpected && startsWithNumbers(parseVersion(one.version)?.numbers ?? [], numbers),
  );
  const [onMainBy = null] = [saidAt ?? [], release?.releasedOn ?? []].flat().sort();
  const later = newerThan(project, onMainBy);
  return isBefore(later.from, from)
    ? [since(from)]
    : [{ from, to: lineSpan(lineOf(project, numbers)).to }, later];
}

// What follows the first version in "fixed in 20.1.0 and 19.1.7" or "fixed in 21, and backported to 20.1.5"
const ANOTHER_RELEASE = /(?:^,|\band|\bto|\bin) (?:[a-z]+[ -])?v?\d/i;

/** "Fixed in 19" also says that older releases lack the fix, unless the words go on to name one that has it. */
export function fixedInEvidence(
  project: Project,
  report: string,
  name: string,
  words: Evidence,
): ReleaseEvidence[] {
  const version = parseVersion(name);
  if (!version) return [];
  const namesAnother = ANOTHER_RELEASE.test(words.text.slice(words.text.indexOf(name) + name.length));
  const lacking = namesAnother ? [] : [olderThan(project, version.numbers)];
  const said = [
    ...lacking.map((span): Said => ({ says: "lacks-fix", span, weight: "firm" })),
    ...spansWithFix(project, version, words.at).map((span): Said => ({
      says: "has-fix",
      span,
      weight: "firm",
    })),
  ];
  return quoting(report, words, said, name);
}

/** The builds that are newer than what main was at a time. */
function newerThan({ repo, history }: Project, time: string | null): Span {
  const tagged = time && history?.lines.find(({ releases }) => (releases[0]?.date ?? "") > time);
  const line = (time && firstLineWith(repo, time, history?.cuts)) || tagged;
  return line ? since(lineSpan(line.numbers).from) : at(END);
}

/** What the end of a thread says, where no fix is confirmed. On an open issue it is only a hint. */
export function endingEvidence(project: Project, status: FixStatus): ReleaseEvidence[] {
  const { key, remark, closedAt } = status;
  if (status.status === "closed" && closedAt) {
    const source = { kind: "closing", report: key, at: closedAt } as const;
    return [
      { says: "has-fix", span: newerThan(project, closedAt), basis: "calendar", weight: "weak", source },
    ];
  }
  if (remark?.status !== status.status) return [];
  const gone: Said = {
    says: "has-fix",
    span: newerThan(project, remark.evidence.at ?? closedAt),
    weight: "firm",
  };
  const evidence =
    remark.status === "reported-fixed"
      ? fixedInEvidence(project, key, remark.version ?? "", remark.evidence)
      : quoting(key, remark.evidence, remark.status === "gone-on-trunk" ? [gone] : []);
  return remark.isIssueOpen
    ? evidence.flatMap((entry) => (entry.says === "has-fix" ? { ...entry, weight: "weak" as const } : []))
    : evidence;
}
