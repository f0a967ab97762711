import type { Database } from "@/lib/db/client";
import { createToken } from "../tokens";

export async function maintainerToken(db: Database) {
  const user = await db.user.create({
    data: { name: "maintainer", email: "maintainer@example.org", role: "maintainer" },
  });
  return createToken(db, user.id, "script");
}
