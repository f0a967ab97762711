/** A release line: the day that its branch left main, as YYYY-MM-DD, and its first final release. */
export type CalendarLine = { major: number; branchedOn: string; firstRelease: string };

const line = (branchedOn: string, firstRelease: string): CalendarLine => ({
  major: parseInt(firstRelease),
  branchedOn,
  firstRelease,
});

/** By repository, oldest first and with no gaps. A fork has a main of its own, so it has no calendar. */
const CALENDARS = new Map<string | null, CalendarLine[]>([
  [
    "llvm/llvm-project",
    // llvm/docs/HowToReleaseLLVM.rst: the fourth Tuesday of January and July, and from 21 on the second.
    [
      line("2021-01-26", "12.0.0"),
      line("2021-07-27", "13.0.0"),
      line("2022-02-01", "14.0.0"), // A week late.
      line("2022-07-26", "15.0.0"),
      line("2023-01-24", "16.0.0"),
      line("2023-07-25", "17.0.1"), // 17.0.0 was withdrawn.
      line("2024-01-23", "18.1.0"),
      line("2024-07-23", "19.1.0"),
      line("2025-01-28", "20.1.0"),
      line("2025-07-15", "21.1.0"), // A week late.
      line("2026-01-13", "22.1.0"),
      line("2026-07-14", "23.1.0"),
    ],
  ],
]);

/** A branch is cut at an unannounced hour, and a commit may be pushed some days after its date. */
const UNSURE_DAYS = 3;
const DAY_MS = 86_400_000;

export const calendarOf = (repo: string | null): CalendarLine[] => CALENDARS.get(repo) ?? [];

export const dayOf = (time: string): string => time.slice(0, 10);

const daysSinceBranch = ({ branchedOn }: CalendarLine, time: string): number =>
  (Date.parse(dayOf(time)) - Date.parse(branchedOn)) / DAY_MS;

/** The oldest line that surely has what was on main at this time. */
export function firstLineWith(repo: string | null, time: string): CalendarLine | null {
  return calendarOf(repo).find((one) => daysSinceBranch(one, time) < -UNSURE_DAYS) ?? null;
}

/** The newest line that had surely branched by this time. */
export function lastLineWithout(repo: string | null, time: string): CalendarLine | null {
  return calendarOf(repo).findLast((one) => daysSinceBranch(one, time) > UNSURE_DAYS) ?? null;
}
