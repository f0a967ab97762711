import type { Database } from "@/lib/db/client";
import { CrashdexError } from "@/lib/model/errors";
import { toViewer, type Viewer } from "./roles";
import { digestOf, randomSecret } from "./secrets";

/** Lets a secret scanner tell a token when it sees one. */
const TOKEN_PREFIX = "cdx_";
const LAST_USE_PRECISION_MS = 60_000;

/** Returns the token, which cannot be read again: only its hash is stored. */
export async function createToken(db: Database, userId: string, name: string): Promise<string> {
  const token = TOKEN_PREFIX + randomSecret();
  await db.apiToken.create({ data: { userId, name, digest: digestOf(token) } });
  return token;
}

export async function revokeToken(db: Database, userId: string, id: string): Promise<void> {
  const { count } = await db.apiToken.deleteMany({ where: { id, userId } });
  if (count === 0) throw new CrashdexError("not-found", "You have no such token. It may be revoked already.");
}

export async function tokenViewer(db: Database, token: string): Promise<Viewer | null> {
  const where = { digest: digestOf(token) };
  const found = await db.apiToken.findUnique({ where, include: { user: true } });
  if (!found) return null;
  if (Date.now() - (found.lastUsedAt?.getTime() ?? 0) > LAST_USE_PRECISION_MS) {
    await db.apiToken.updateMany({ where, data: { lastUsedAt: new Date() } });
  }
  return toViewer(found.user);
}
