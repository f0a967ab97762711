/** ISO 8601 in UTC, or null for what is no date. Go, and so `gh`, writes "no date" as the year 1. */
export function toIsoDate(text: string | null | undefined): string | null {
  const date = new Date(text ?? NaN);
  return date.getTime() > 0 && date.getUTCFullYear() <= 9999 ? date.toISOString() : null;
}
