import { z } from "zod";
import { signIn } from "@/lib/auth/passwords";
import { emailSchema } from "@/lib/auth/people";
import { signInRoute } from "@/lib/server/guard";
import { readJson } from "@/lib/server/input";
import { limitAttempts } from "@/lib/server/limit-attempts";

export const POST = signInRoute(async (request, db) => {
  const credentials = await readJson(
    request,
    z.object({ email: emailSchema, password: z.string().max(1_000) }),
  );
  return limitAttempts(request.headers, credentials.email, () => signIn(db, request.headers, credentials));
});
