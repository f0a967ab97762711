import { z } from "zod";
import { passwordSchema } from "@/lib/auth/accept-invitation";
import { guarded } from "@/lib/auth/guard";
import { limitAttempts } from "@/lib/auth/limit-attempts";
import { changePassword } from "@/lib/auth/passwords";
import { readJson } from "@/lib/http/input";

const passwordsSchema = z.object({ currentPassword: z.string().max(1_000), newPassword: passwordSchema });

export const POST = guarded({ role: "maintainer", refuseTokens: true }, async (request, db, viewer) => {
  const passwords = await readJson(request, passwordsSchema);
  return limitAttempts(request.headers, viewer.email, () => changePassword(db, request.headers, passwords));
});
