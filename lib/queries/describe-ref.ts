import type { Reader } from "@/lib/db/client";

/** The subject of the commit that a ref names, if it is imported. */
export async function describeRef(db: Reader, ref: string): Promise<string | null> {
  const commit = await db.commit.findFirst({ where: { hash: { gte: ref, lt: `${ref}g` } } });
  return commit?.message.split("\n")[0] ?? null;
}
