/** Zones that list archives print and `Date` does not know. It knows the American ones. */
const ZONES: Record<string, string> = {
  CET: "+0100",
  CEST: "+0200",
  BST: "+0100",
  EET: "+0200",
  EEST: "+0300",
  JST: "+0900",
  AEST: "+1000",
  AEDT: "+1100",
};
// 2024-01-05T10:00:00Z, …+01:00, 10:00:00 -0700, 10:00:00 MDT 2016
const HAS_ZONE = /\dZ$|:\d\d(?:\.\d+)? ?[+-]\d\d:?\d\d|\b(?:UTC?|GMT|[ECMP][SD]T)\b/;
const ISO_DAY = /^\d{4}-\d\d-\d\d(?:T|$)/;

/**
 * ISO 8601 in UTC, or null for what is no date. A time with no zone is taken as UTC, so that the result
 * does not depend on the machine. Go, and so `gh`, writes "no date" as the year 1.
 */
export function toIsoDate(written: string | null | undefined): string | null {
  if (!written || written.length > 100 || !/\d{4}|\d:\d\d/.test(written)) return null;
  const text = HAS_ZONE.test(written)
    ? written
    : written.replace(/\b[A-Z]{3,4}\b/, (zone) => ZONES[zone] ?? zone);
  const date = new Date(HAS_ZONE.test(text) ? text : text + (ISO_DAY.test(text) ? "Z" : " UTC"));
  return date.getTime() > 0 && date.getUTCFullYear() <= 9999 ? date.toISOString() : null;
}
