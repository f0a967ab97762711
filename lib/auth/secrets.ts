import { createHash, randomBytes } from "node:crypto";
import type { Database } from "@/lib/db/client";

export function randomSecret(): string {
  return randomBytes(32).toString("base64url");
}

/** What is stored of a token or a link. They are random, so a slow hash would add nothing. */
export function digestOf(secret: string): string {
  return createHash("sha256").update(secret).digest("hex");
}

/** The key that signs session cookies. Of two servers that start together, the first to store one wins. */
export async function sessionSecret(db: Database): Promise<string> {
  const name = "session";
  const stored = await db.secret.findUnique({ where: { name } });
  if (stored) return stored.value;
  await db.secret.createMany({ data: [{ name, value: randomSecret() }], skipDuplicates: true });
  return (await db.secret.findUniqueOrThrow({ where: { name } })).value;
}
