import { z } from "zod";
import { DAY_MS } from "../remote/options";
import { linksIn } from "./links";

/** A month, or whatever period the list is cut into. `label` is the index's link text, which states its size. */
export const volumeSchema = z.object({ name: z.string(), file: z.string(), label: z.string() });
export type Volume = z.infer<typeof volumeSchema>;

const MONTHS = "january february march april may june july august september october november december".split(
  " ",
);
// 2016-July.txt.gz
const VOLUME_FILE = /\/([\w-]+)\.txt(?:\.gz)?$/;

const PERIODS: [RegExp, (year: number, part: string, day: number) => number][] = [
  // 2016-July
  [
    new RegExp(`^(\\d{4})-(${MONTHS.join("|")})$`, "i"),
    (year, month) => Date.UTC(year, MONTHS.indexOf(month.toLowerCase()) + 1),
  ],
  // 2022q2
  [/^(\d{4})q([1-4])$/, (year, quarter) => Date.UTC(year, 3 * Number(quarter))],
  // Week-of-Mon-20190415
  [
    /^Week-of-Mon-(\d{4})(\d\d)(\d\d)$/,
    (year, month, day) => Date.UTC(year, Number(month) - 1, day) + 7 * DAY_MS,
  ],
  // 20190415
  [/^(\d{4})(\d\d)(\d\d)$/, (year, month, day) => Date.UTC(year, Number(month) - 1, day + 1)],
  // 2016
  [/^(\d{4})$/, (year) => Date.UTC(year + 1, 0)],
];

/** When a volume's period is over, or null if this is not a volume's name. */
export function volumeEnd(name: string): number | null {
  for (const [pattern, end] of PERIODS) {
    const [, year, part = "", day] = pattern.exec(name) ?? [];
    if (year) return end(Number(year), part, Number(day));
  }
  return null;
}

/** The volumes on a list's index page, the newest first as it lists them. */
export function volumesIn(html: string, base: URL): Volume[] {
  const volumes = new Map<string, Volume>();
  for (const { url, text } of linksIn(html, base)) {
    const [file, name] = VOLUME_FILE.exec(url.pathname) ?? [];
    if (!file || !name || volumeEnd(name) === null) continue;
    volumes.set(name, { name, file: file.slice(1), label: text.trim().slice(0, 100) });
  }
  return [...volumes.values()];
}
