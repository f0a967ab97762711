import { z } from "zod";
import { nameSchema } from "@/lib/auth/people";
import { createToken, revokeToken } from "@/lib/auth/tokens";
import { guarded } from "@/lib/server/guard";
import { readJson } from "@/lib/server/input";

const RIGHTS = { role: "maintainer", refuseTokens: true } as const;

export const POST = guarded(RIGHTS, async (request, db, viewer) => {
  const { name } = await readJson(request, z.object({ name: nameSchema }));
  return { secret: await createToken(db, viewer.id, name) };
});

export const DELETE = guarded(RIGHTS, async (request, db, viewer) => {
  const { id } = await readJson(request, z.object({ id: z.uuid() }));
  await revokeToken(db, viewer.id, id);
  return {};
});
