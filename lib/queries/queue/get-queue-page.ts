import { z } from "zod";
import type { Reader } from "@/lib/db/client";
import type { Suggestion } from "@/lib/decisions";
import { comparedProposals, goneProposals, signatureProposals, statedProposals } from "./find-proposals";
import { takeReports, type Scope } from "./scope";
import { weighProposals } from "./weigh-proposals";

const HIGHEST_ID = 2 ** 31 - 1;
const position = z.coerce.number().int().min(0).max(HIGHEST_ID);

/** How far each of two passes over the reports has come. At 0 a pass is done. */
export const cursorSchema = z.object({ stored: position, similar: position });
export type Cursor = z.infer<typeof cursorSchema>;

export type QueuePage = { suggestions: Suggestion[]; compared: number; next: Cursor | null };

const STORED_A_PAGE = 500;
const COMPARED_A_PAGE = 12;
/** The page waits for the first step, and for no other. */
const COMPARED_AT_FIRST = 3;

/**
 * A bounded step through the queue, whatever the database's size. Stored hints are cheap and run far ahead;
 * comparing crashes costs a lookup for each report. The browser asks for more steps while someone works.
 */
export async function getQueuePage(db: Reader, scope: Scope, after?: Cursor): Promise<QueuePage> {
  const cursor = after ?? { stored: HIGHEST_ID, similar: HIGHEST_ID };
  const stored = await takeReports(db, scope, cursor.stored, STORED_A_PAGE);
  const similar = await takeReports(db, scope, cursor.similar, after ? COMPARED_A_PAGE : COMPARED_AT_FIRST);
  const proposals = [
    ...(await statedProposals(db, stored.reports)),
    ...(await goneProposals(db, stored.reports)),
    ...(await signatureProposals(db, stored.reports)),
    ...(await comparedProposals(
      db,
      similar.reports.filter(({ groupSlug }) => groupSlug),
    )),
  ];
  return {
    suggestions: await weighProposals(db, proposals),
    compared: similar.reports.length,
    next: stored.next || similar.next ? { stored: stored.next, similar: similar.next } : null,
  };
}
