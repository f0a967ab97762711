import type { Reader } from "@/lib/db/client";
import { toViewer, type Viewer } from "./roles";
import { digestOf, randomSecret } from "./secrets";

export const INVITATION_DAYS = 7;
const DAY_MS = 24 * 60 * 60 * 1000;

/** The link that lets a person set a password. With no `userId`, it creates the first admin. */
export async function createInvitation(db: Reader, userId: string | null, baseUrl: string): Promise<string> {
  const token = randomSecret();
  // Several servers may each have printed a first admin's link, so only a person's earlier links end.
  await db.invitation.deleteMany({
    where: { OR: [{ expiresAt: { lt: new Date() } }, ...(userId ? [{ userId }] : [])] },
  });
  await db.invitation.create({
    data: { digest: digestOf(token), userId, expiresAt: new Date(Date.now() + INVITATION_DAYS * DAY_MS) },
  });
  return new URL(`/welcome?token=${token}`, baseUrl).href;
}

/** Someone who has a way to sign in. */
export const JOINED = { accounts: { some: {} } };

/** An admin who never joined, and whose link has expired, is none. */
export async function hasAdmin(db: Reader): Promise<boolean> {
  const canJoin = { invitations: { some: { expiresAt: { gt: new Date() } } } };
  return (await db.user.count({ where: { role: "admin", OR: [JOINED, canJoin] } })) > 0;
}

/** Whom a link is for, or null when it is unknown, used or expired. */
export async function findInvitation(db: Reader, token: string): Promise<{ user: Viewer | null } | null> {
  const invitation = await db.invitation.findUnique({
    where: { digest: digestOf(token), expiresAt: { gt: new Date() } },
    include: { user: true },
  });
  if (!invitation) return null;
  if (invitation.user) return { user: toViewer(invitation.user) };
  return (await hasAdmin(db)) ? null : { user: null };
}
