import { calendarOf, compareNumbers, dayOf, lineOnMain, parseVersion, versionName } from "@/lib/compilers";
import { at, byStart, END, isBefore, lineSpan, mainPoint, mainSpan } from "./axis";
import { pointOfVersion, runsOn } from "./evidence/from-runs";
import type { Bug, Finding } from "./finding";
import { locateVersion } from "./locate-build";
import { lineOf, numberedAs, type Project } from "./project";
import { type BuildState, type Position, stateOf } from "./state-of";

/** A release, or a tested build of main. */
export type KnownRelease = Position & { name: string; lineNumbers: number[]; isMain: boolean };

/** One cell of the strip: a release, a line whose releases agree, or main. */
export type ReleaseCell = { name: string; line: string; state: BuildState; isUsers: boolean };

/** The strip shows at least the newest lines, and past its length only those where something is learnt. */
const LINES = { least: 6, most: 11 };

const distinct = (lines: number[][]): number[][] =>
  [...new Map(lines.map((line) => [String(line), line])).values()].sort(compareNumbers);

function toRelease(project: Project, name: string): KnownRelease[] {
  const version = parseVersion(name);
  const point = pointOfVersion(project, name);
  if (!version || !point) return [];
  const { span, line, isMain } = locateVersion(project, name);
  return [
    { name, span: isMain ? at(point) : span, line, isMain, lineNumbers: lineOf(project, version.numbers) },
  ];
}

const testedVersions = ({ status, project }: Bug): string[] =>
  status.witnesses.flatMap(({ runs }) => runsOn(project, runs).map(({ version }) => version));

function readPublished(project: Project, today: string): KnownRelease[] {
  const tags =
    project.history?.lines.flatMap(({ releases }) => releases.filter(({ version }) => !version.pre)) ?? [];
  const names = tags.length
    ? tags.map(({ name, version }) => (project.compiler ? version.numbers.join(".") : versionName(name)))
    : calendarOf(numberedAs(project)).flatMap(({ releases }) =>
        releases.flatMap(({ version, releasedOn, isExpected }, index) =>
          releasedOn <= today && (index === 0 || !isExpected) ? version : [],
        ),
      );
  return [...new Set(names)].flatMap((name) => toRelease(project, name));
}

/** Every row of a list asks for the same project's releases. */
const published = new WeakMap<object, { day: string; releases: KnownRelease[] }>();

function publishedReleases(project: Project): KnownRelease[] {
  const [source, day] = [project.history ?? project.compiler ?? project, dayOf(new Date().toISOString())];
  if (published.get(source)?.day !== day)
    published.set(source, { day, releases: readPublished(project, day) });
  return published.get(source)?.releases ?? [];
}

/** The releases that there are, by the clone or else the calendar, and those that evidence names. Oldest first. */
export function knownReleases(bug: Bug): KnownRelease[] {
  const releases = publishedReleases(bug.project);
  const backported = bug.evidence.flatMap(({ source }) =>
    source.kind === "fix" && source.placement.by === "backport"
      ? versionName(source.placement.release ?? "")
      : [],
  );
  const others = [...new Set([...backported, ...testedVersions(bug)])]
    .filter((name) => !releases.some((release) => release.name === name))
    .flatMap((name) => toRelease(bug.project, name));
  return [...releases, ...others].sort(byStart);
}

/** The tip of main. With no fix to place, the builds that have its present number speak for it. */
function mainCell({ project, evidence }: Bug): ReleaseCell {
  const line = evidence.some(({ says }) => says === "has-fix")
    ? null
    : lineOnMain(numberedAs(project))?.numbers;
  const position = line
    ? { span: at(mainPoint(line)), line: mainSpan(line) }
    : { span: at(END), line: at(END) };
  return { name: "main", line: "main", state: stateOf(evidence, position), isUsers: false };
}

type PlacedCell = Omit<ReleaseCell, "line"> & Pick<Position, "span"> & { isPinned: boolean };

/** One cell if the line's releases agree. Else those that were tested or are the user's, and where a backport came. */
function lineCells(line: number[], cells: PlacedCell[]): PlacedCell[] {
  const stretches: PlacedCell[][] = [];
  for (const cell of cells) {
    const last = stretches.at(-1);
    if (last?.[0]?.state.state === cell.state.state) last.push(cell);
    else stretches.push([cell]);
  }
  const [last, pinned] = [cells.at(-1), cells.filter(({ isPinned }) => isPinned)];
  if (last && stretches.length === 1 && pinned.length === 0) return [{ ...last, name: line.join(".") }];
  const isBackport = ([first]: PlacedCell[]): boolean =>
    first?.state.state === "fixed" && first.state.has.length > 0;
  if (pinned.length > 0 && !stretches.slice(1).some(isBackport)) return pinned;
  return stretches.flatMap((stretch, index) => {
    const isFirstShown = (index > 0 && isBackport(stretch)) || !stretch.some(({ isPinned }) => isPinned);
    return stretch.filter(({ isPinned }, place) => isPinned || (place === 0 && isFirstShown));
  });
}

/** The lines on which something was seen, or where a stretch of builds with or without a change ends. */
function linesOfNote({ project, evidence }: Bug): number[][] {
  const points = evidence.flatMap(({ says, span, weight, source }) =>
    source.kind === "cause" || (weight === "weak" && source.kind !== "run")
      ? []
      : [says === "has-fix" ? span.from : span.to],
  );
  const length = lineOf(project, [0, 0, 0]).length;
  return points.flatMap((point) =>
    isBefore(point, END) ? [lineOf(project, point.slice(0, Math.max(length, 2)))] : [],
  );
}

function usersCell(finding: Finding): (PlacedCell & { lineNumbers: number[]; isMain: boolean })[] {
  const { location, state, asked, project } = finding;
  if (location.unplaced) return [];
  const name = location.name ?? asked.build.day ?? "";
  const lineNumbers = lineOf(project, location.span.from);
  return [
    { name, state, span: location.span, isUsers: true, isPinned: true, lineNumbers, isMain: location.isMain },
  ];
}

/** The lines to show, oldest first: from the first of note, or else the newest few. */
function linesToShow(released: number[][], noted: number[][], pinned: number[][]): number[][] {
  const [oldest] = [...noted, ...pinned, ...released.slice(-LINES.least)].sort(compareNumbers);
  // A line from before the calendar begins is known only by what was seen on it.
  const unlisted = noted.filter((line) => !released[0] || isBefore(line, released[0]));
  const lines = distinct([...released, ...unlisted, ...pinned]).filter(
    (line) => oldest && !isBefore(line, oldest),
  );
  if (lines.length <= LINES.most) return lines;
  const kept = distinct([...noted, ...pinned, ...lines.slice(-LINES.least)]).map(String);
  return lines.filter((line) => kept.includes(String(line)));
}

/** The state of each release, from the oldest that is worth showing to main. */
export function listReleases(finding: Finding): ReleaseCell[] {
  const tested = new Set(testedVersions(finding));
  const listed = publishedReleases(finding.project);
  const users = usersCell(finding);
  const known = knownReleases(finding).filter(({ name }) => name !== users[0]?.name);
  const linesOf = (releases: Pick<KnownRelease, "lineNumbers">[]): number[][] =>
    distinct(releases.map(({ lineNumbers }) => lineNumbers));
  const pinned = linesOf([...known.filter(({ name }) => tested.has(name)), ...users]);

  const cells = linesToShow(linesOf(known), linesOfNote(finding), pinned).flatMap((line) => {
    const isOnLine = ({ lineNumbers }: Pick<KnownRelease, "lineNumbers">): boolean =>
      compareNumbers(lineNumbers, line) === 0;
    const whole = { name: line.join("."), span: lineSpan(line), line: lineSpan(line), isMain: false };
    const releases = known.some(isOnLine) || users.some(isOnLine) ? known.filter(isOnLine) : [whole];
    // A release that only a thread names may not be its line's first, so it cannot stand for the line.
    const isOnlyNamed = known.some(isOnLine) && !listed.some(isOnLine);
    const others = releases.map((release) => {
      const state = stateOf(finding.evidence, release);
      return { ...release, state, isUsers: false, isPinned: isOnlyNamed || tested.has(release.name) };
    });
    const all = [...others, ...users.filter(isOnLine)].sort(byStart);
    const onMain = all.filter(({ isMain }) => isMain);
    return [...onMain, ...lineCells(line, all.slice(onMain.length))].map(({ name, state, isUsers }) => {
      return { name, line: line.join("."), state, isUsers };
    });
  });
  return [...cells, mainCell(finding)];
}
