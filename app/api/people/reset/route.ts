import { z } from "zod";
import { guarded } from "@/lib/auth/guard";
import { publicOrigin } from "@/lib/auth/origin";
import { emailSchema, resetPassword } from "@/lib/auth/people";
import { readJson } from "@/lib/http/input";

export const POST = guarded({ role: "admin", refuseTokens: true }, async (request, db) => {
  const { email } = await readJson(request, z.object({ email: emailSchema }));
  return { secret: await resetPassword(db, email, publicOrigin(request.headers)) };
});
