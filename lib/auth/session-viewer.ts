import { getSessionCookie } from "better-auth/cookies";
import type { Database } from "@/lib/db/client";
import { COOKIE_PREFIX, getAuth } from "./auth";
import { toViewer, type Viewer } from "./roles";

/** The role is read at every request, so that a change or a removal holds at once. */
export async function sessionViewer(db: Database, headers: Headers): Promise<Viewer | null> {
  if (!getSessionCookie(headers, { cookiePrefix: COOKIE_PREFIX })) return null;
  const auth = await getAuth(db, headers);
  const session = await auth.api.getSession({ headers });
  const user = session && (await db.user.findUnique({ where: { id: session.user.id } }));
  return user && toViewer(user);
}
