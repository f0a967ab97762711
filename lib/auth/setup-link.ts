import type { Database } from "@/lib/db/client";
import { createInvitation, hasAdmin } from "./invitations";

/** The one-time link that creates the first admin, or null once there is one. */
export async function createSetupLink(db: Database, baseUrl: string): Promise<string | null> {
  return (await hasAdmin(db)) ? null : createInvitation(db, null, baseUrl);
}
