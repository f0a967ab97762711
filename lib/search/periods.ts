/** `month` is "202403", or empty for the reports with no date. */
export type MonthCount = { month: string; count: number };

/** `range` is a value for `created:`. */
export type Period = {
  label: string;
  range: string;
  year: number;
  startsYear: boolean;
  count: number;
  open: number;
};

const MOST_PERIODS = 48;

/** Months since the year 0. */
const numberOf = (month: string): number => Number(month.slice(0, 4)) * 12 + Number(month.slice(4)) - 1;

const nameOf = (n: number): string => `${Math.floor(n / 12)}-${String((n % 12) + 1).padStart(2, "0")}`;

function describe(first: number, months: number): Pick<Period, "label" | "range"> {
  const year = Math.floor(first / 12);
  if (months === 1) return { label: nameOf(first), range: nameOf(first) };
  if (months === 12) return { label: String(year), range: String(year) };
  const label = months === 3 ? `${year} Q${(first % 12) / 3 + 1}` : `${year}–${year + months / 12 - 1}`;
  return { label, range: `${nameOf(first)}..${nameOf(first + months - 1)}` };
}

/** Months, quarters or years, the shortest that fit one chart, with no gaps from the first report to the last. */
export function periodsOf(all: MonthCount[], open: MonthCount[]): Period[] {
  const numbers = all.filter(({ month }) => month).map(({ month }) => numberOf(month));
  if (numbers.length === 0) return [];
  const [earliest, latest] = [Math.min(...numbers), Math.max(...numbers)];
  const periodsAt = (length: number): number =>
    Math.floor(latest / length) - Math.floor(earliest / length) + 1;
  const months = [1, 3, 12, 120].find((length) => periodsAt(length) <= MOST_PERIODS) ?? 1200;
  return Array.from({ length: periodsAt(months) }, (_, index) => {
    const first = (Math.floor(earliest / months) + index) * months;
    const within = (counts: MonthCount[]): number =>
      counts
        .filter(({ month }) => month && numberOf(month) >= first && numberOf(month) < first + months)
        .reduce((total, { count }) => total + count, 0);
    const year = Math.floor(first / 12);
    return {
      ...describe(first, months),
      year,
      startsYear: first % 12 === 0,
      count: within(all),
      open: within(open),
    };
  });
}

/** Each figure of the overview is counted from the search that it links to, so the two agree. */
export const OVERVIEW_SEARCHES = {
  crashes: "has:crash",
  open: "has:crash is:open",
  fixedElsewhere: "is:open has:fixed-duplicate",
} as const;
