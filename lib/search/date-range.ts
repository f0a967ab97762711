/** Stamps, `from` included and `to` not. */
export type DateRange = { from: string; to: string };

// "2024", "2024-03", "2024-03-05"
const PERIOD = /^(\d{4})(?:-(\d\d?)(?:-(\d\d?))?)?$/;
// ">=2024-03"
const COMPARISON = /^([<>]=?)(.*)$/;
const ALL_TIME: DateRange = { from: "00000000000000", to: "99999999999999" };

/** Digits only, which sort as the times do in every collation. Empty for no date. */
export function stampOf(date: Date | string | null): string {
  const time = new Date(date ?? NaN);
  return Number.isNaN(time.getTime()) ? "" : time.toISOString().replace(/\D/g, "").slice(0, 14);
}

function readPeriod(text: string): DateRange | null {
  const [, year, month, day] = PERIOD.exec(text) ?? [];
  const [y, m, d] = [Number(year), Number(month ?? 1) - 1, Number(day ?? 1)];
  const start = new Date(Date.UTC(y, m, d));
  if (start.getUTCFullYear() !== y || start.getUTCMonth() !== m || y === 9999) return null;
  const end = day ? Date.UTC(y, m, d + 1) : month ? Date.UTC(y, m + 1) : Date.UTC(y + 1, 0);
  return { from: stampOf(start), to: stampOf(new Date(end)) };
}

function between(first: DateRange | null, last: DateRange | null): DateRange | null {
  return first && last && first.from < last.to ? { from: first.from, to: last.to } : null;
}

/** A year, month or day in UTC; one after `>`, `>=`, `<` or `<=`; or `A..B`, where either may be left open. */
export function readDateRange(text: string): DateRange | null {
  const [, operator, operand = ""] = COMPARISON.exec(text) ?? [];
  if (operator) {
    const period = readPeriod(operand);
    if (!period) return null;
    if (operator.startsWith(">")) return { ...ALL_TIME, from: operator === ">" ? period.to : period.from };
    return { ...ALL_TIME, to: operator === "<" ? period.from : period.to };
  }
  const ends = text.split("..");
  if (ends.length === 1) return readPeriod(text);
  const [first = null, last = null] = ends.map((end) =>
    end === "" || end === "*" ? ALL_TIME : readPeriod(end),
  );
  return ends.length === 2 ? between(first, last) : null;
}
