import { branchNumbers, dayOf, parseVersion } from "@/lib/compilers";
import type { Basis } from "@/lib/contract/releases";
import {
  commitThatBringsFix,
  type TracedFix,
  type GraphPosition,
  type History,
  homeSteps,
  landedBackports,
  type ReleaseLine,
  sameRef,
} from "@/lib/history";
import {
  afterLine,
  at,
  before,
  byStart,
  END,
  EVERYWHERE,
  isBefore,
  lineSpan,
  mainSpan,
  type Point,
  releasePoint,
  since,
  type Span,
  START,
  upTo,
} from "../axis";
import { calendarSpan, type ChangeInHistory, isInClone, type Landing, landingOf } from "../landing";
import { lineOf, type Project } from "../project";
import type { Placement } from "./types";

/** Builds that all have a change, or all lack it. */
export type Stretch = { has: boolean; span: Span; basis: Basis; placement: Placement };

type Stop = { has: boolean | null; span: Span };

const IN_CLONE = { basis: "clone", placement: { by: "clone" } } as const;

/** Main as it was before each line left it, that line's tags, and what its branch may still release. */
function stopsInClone(change: TracedFix, history: History): Stop[] {
  const onMain = { steps: change.steps.filter(({ role }) => role === "main") };
  const inLine = ({ tip }: ReleaseLine): boolean[] =>
    onMain.steps.map(({ place }) => place !== null && history.contains(tip, place));
  const mainBetween = (older: ReleaseLine | undefined, newer: ReleaseLine | undefined): Stop => {
    const has = older && commitThatBringsFix(onMain, history, older.tip) && inLine(older).every(Boolean);
    const lacks = newer && !inLine(newer).some(Boolean);
    return {
      has: has ? true : lacks ? false : null,
      span: { from: older ? afterLine(older.numbers) : START, to: newer ? mainSpan(newer.numbers).to : END },
    };
  };
  const stops = history.lines.flatMap((line, index): Stop[] => {
    const { from, to } = lineSpan(line.numbers);
    const atTip = commitThatBringsFix(change, history, line.tip);
    const tags = line.releases.map((tag): Stop => ({
      has: commitThatBringsFix(change, history, tag) !== null,
      span: at(releasePoint(tag.version)),
    }));
    const [first = { has: atTip?.role === "main" || null }] = tags;
    // A release that is newer than the clone may have a backport that is newer too.
    const ends = [first.has, ...tags.map(({ has }) => has)].at(-1) || atTip ? !!atTip : null;
    return [
      mainBetween(history.lines[index - 1], line),
      { has: first.has, span: at(from) },
      ...tags,
      { has: ends, span: at(to) },
    ];
  });
  return [...stops, mainBetween(history.lines.at(-1), undefined)];
}

function stretchesInClone(change: TracedFix, history: History): Stretch[] {
  const stretches: Stretch[] = [];
  let previous: boolean | null = null;
  for (const { has, span } of stopsInClone(change, history)) {
    const last = stretches.at(-1);
    if (last && has !== null && has === previous) last.span = { from: last.span.from, to: span.to };
    else if (has !== null) stretches.push({ has, span, ...IN_CLONE });
    previous = has;
  }
  return stretches;
}

/** `open` is the part of its line that may have it: all of the line, if the release that brought it is not known. */
type Backported = Stretch & { line: number[]; open: Span };

function backportStretches(project: Project, fix: ChangeInHistory): Backported[] {
  const { change, history } = fix;
  // A backport to an unnamed branch went to the line that was newest at the time.
  const newest = calendarSpan(fix).without?.numbers;
  return landedBackports(change, history)
    .filter(({ method }) => !isInClone(fix) || method === "maintainer")
    .flatMap(({ release, branch, method }): Backported[] => {
      const version = parseVersion(release ?? "");
      const numbers = version?.numbers ?? (branch ? branchNumbers(branch) : newest);
      if (!numbers?.length) return [];
      const line = lineOf(project, numbers);
      const { from, to } = lineSpan(line);
      return [
        {
          has: true,
          span: { from: version ? releasePoint(version) : to, to },
          basis: method === "maintainer" ? "decision" : "thread",
          placement: { by: "backport", release: version && release },
          line,
          open: { from: version ? before(version.numbers) : from, to },
        },
      ];
    })
    .sort(byStart);
}

/** Nobody asks for a backport to a line that has the change, unless the dates say so. */
function requestedStretch(
  project: Project,
  { change }: ChangeInHistory,
  firstWith: number[] = END,
): Stretch | null {
  const line = change.reportedBackports
    .flatMap(({ branch, state }) =>
      branch && state !== "landed" ? [lineOf(project, branchNumbers(branch))] : [],
    )
    .findLast((numbers) => numbers.length > 0 && isBefore(numbers, firstWith));
  return line
    ? { has: false, span: upTo(lineSpan(line).to), basis: "thread", placement: { by: "request" } }
    : null;
}

function stretchesByDate(project: Project, fix: ChangeInHistory, backports: Backported[]): Stretch[] {
  const landing = landingOf(fix.change);
  const lines = calendarSpan(fix);
  const byDate = (has: boolean, span: Span, date: string | null): Stretch => ({
    has,
    span,
    basis: "calendar",
    placement: { by: "date", date: date ?? "", isBound: !landing.at },
  });
  const stretches = [
    ...(lines.without ? [byDate(false, upTo(lineSpan(lines.without.numbers).to), landing.earliest)] : []),
    ...(lines.with ? [byDate(true, since(lineSpan(lines.with.numbers).from), landing.latest)] : []),
  ];
  const asked = requestedStretch(project, fix, lines.with?.numbers);
  if (asked && stretches.every(({ has, span }) => has || isBefore(span.to, asked.span.to)))
    stretches.unshift(asked);
  // A line needed the backport because it had left main, which had the change before the next line left.
  const newest = backports.at(-1);
  if (!newest) return stretches;
  const { line, basis, placement } = newest;
  const next = [...line.slice(0, -1), (line.at(-1) ?? 0) + 1];
  const isDatedLater = lines.without && !isBefore(lines.without.numbers, line);
  return [
    ...stretches.filter(({ has }) => has || isDatedLater),
    ...(isDatedLater ? [] : [{ has: false, span: upTo(lineSpan(line).to), basis, placement }]),
    ...(lines.with || isDatedLater || !project.compiler
      ? []
      : [{ has: true, span: since(lineSpan(next).from), basis, placement }]),
  ];
}

function without(stretch: Stretch, { line, open }: Backported): Stretch[] {
  const { from, to } = stretch.span;
  const earlier = (a: Point, b: Point): Point => (isBefore(a, b) ? a : b);
  const later = (a: Point, b: Point): Point => (isBefore(a, b) ? b : a);
  return [
    { from, to: earlier(to, [...open.from, -1]) },
    { from: later(from, afterLine(line)), to },
  ].flatMap((span) => (isBefore(span.to, span.from) ? [] : { ...stretch, span }));
}

/** The builds that have a change and those that lack it: by the clone, or else by the calendar, and by backports. */
export function placeChange(project: Project, fix: ChangeInHistory): Stretch[] {
  if (fix.change.repo !== project.repo) return [];
  const backports = backportStretches(project, fix);
  const stretches = isInClone(fix)
    ? stretchesInClone(fix.change, fix.history)
    : stretchesByDate(project, fix, backports);
  const lacking = backports.reduce(
    (left, backport) => left.flatMap((stretch) => without(stretch, backport)),
    stretches.filter(({ has }) => !has),
  );
  return [...lacking, ...stretches.filter(({ has }) => has), ...backports];
}

/** What a build's own commit tells, which is exact. Null if no clone has both it and the change. */
export function placeInCommit(
  fix: ChangeInHistory,
  place: GraphPosition | null,
  revision: string | null,
): Stretch | null {
  const { change } = fix;
  if (place && isInClone(fix))
    return { has: commitThatBringsFix(change, fix.history, place) !== null, span: EVERYWHERE, ...IN_CLONE };
  const isThatCommit = revision && sameRef(revision, change.ref) && homeSteps(change).length <= 1;
  return isThatCommit ? { has: true, span: EVERYWHERE, basis: "log", placement: { by: "main" } } : null;
}

/** Whether main had the change on a day. Null on the day of the landing itself. */
export function placeOnDay({ earliest, latest, at: landed }: Landing, day: string): Stretch | null {
  const date = latest && dayOf(latest) < day ? latest : earliest && day < dayOf(earliest) ? earliest : null;
  if (!date) return null;
  const placement = { by: "date", date, isBound: !landed } as const;
  return { has: dayOf(date) < day, span: EVERYWHERE, basis: "calendar", placement };
}
