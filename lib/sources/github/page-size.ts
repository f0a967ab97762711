import { z } from "zod";

export const ISSUES_PER_REQUEST = 50;
/** A timeout costs ten seconds and extra points, so a size that had one is seldom tried again. */
const PAGES_BEFORE_GROWING = 100;

/** How many issues to ask for at once, and how many full pages have come since that changed. */
export const pageSizeSchema = z.object({ issues: z.number(), goodPages: z.number() });
export type PageSize = z.infer<typeof pageSizeSchema>;

export const FULL_PAGE: PageSize = { issues: ISSUES_PER_REQUEST, goodPages: 0 };

export function afterTimeout({ issues }: PageSize): PageSize {
  return { issues: Math.ceil(issues / 2), goodPages: 0 };
}

export function afterGoodPage({ issues, goodPages }: PageSize): PageSize {
  if (goodPages + 1 < PAGES_BEFORE_GROWING) return { issues, goodPages: goodPages + 1 };
  return { issues: Math.min(ISSUES_PER_REQUEST, 2 * issues), goodPages: 0 };
}
