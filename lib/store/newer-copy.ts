import type { Thread, ThreadField } from "@/lib/model/thread";

/** When the copy that gave this field last changed. Null if that copy did not say. */
export function dateOf({ fieldDates, updatedAt }: Thread, field: ThreadField): string | null {
  return fieldDates?.[field] === undefined ? updatedAt : fieldDates[field];
}

/** A copy is no older than the last thing that it tells of. */
function lastDateIn({ posts, events, closedAt }: Thread): number {
  const dates = [closedAt, ...posts.map(({ createdAt }) => createdAt), ...events.map(({ at }) => at)];
  return dates.reduce((last, date) => Math.max(last, Date.parse(date ?? "") || 0), 0);
}

/** Saved pages give whole days at best, so a date is surely before another only if its day is. */
export function isOnEarlierDay(date: string | null, other: string | null): boolean {
  return date !== null && other !== null && date.slice(0, 10) < other.slice(0, 10);
}

/** Where dates cannot tell: an issue is open before it is closed, unless it was reopened. */
function showsLaterClosing(rough: Thread, exact: Thread, exactDate: string): boolean {
  const isReopened = exact.isReopened ?? exact.events.some(({ type }) => type === "reopened");
  const isStillOpen = exact.state === "open" && !isReopened;
  return rough.state === "closed" && isStillOpen && !isOnEarlierDay(rough.closedAt, exactDate);
}

/** Whether a copy of a less exact kind has the newer value of a field. Mail never does: nobody can edit it. */
function isNewer(rough: Thread, exact: Thread, field: ThreadField): boolean {
  if (rough.origin === "mail") return false;
  const [roughDate, exactDate] = [dateOf(rough, field), dateOf(exact, field)];
  if (roughDate && exactDate) return Date.parse(roughDate) > Date.parse(exactDate);
  if (exactDate && lastDateIn(rough) > Date.parse(exactDate)) return true;
  // With no date at all, the more exact copy wins.
  const lastKnown = exactDate ?? exact.posts.at(-1)?.createdAt ?? exact.createdAt;
  return lastKnown !== null && showsLaterClosing(rough, exact, lastKnown);
}

/** Orders copies of different kinds, given the most exact first. Between two of one age, that order stays. */
export function newestFirst(byExactness: Thread[], field: ThreadField): Thread[] {
  return byExactness.reduce<Thread[]>((ordered, copy) => {
    const older = ordered.findIndex((exact) => isNewer(copy, exact, field));
    return ordered.toSpliced(older < 0 ? ordered.length : older, 0, copy);
  }, []);
}
