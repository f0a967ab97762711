import { z } from "zod";
import { publicOrigin } from "@/lib/auth/origin";
import { emailSchema, resetPassword } from "@/lib/auth/people";
import { guarded } from "@/lib/server/guard";
import { readJson } from "@/lib/server/input";

export const POST = guarded({ role: "admin", refuseTokens: true }, async (request, db) => {
  const { email } = await readJson(request, z.object({ email: emailSchema }));
  return { secret: await resetPassword(db, email, publicOrigin(request.headers)) };
});
