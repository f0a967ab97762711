import { z } from "zod";
import { signInRoute } from "@/lib/auth/guard";
import { limitAttempts } from "@/lib/auth/limit-attempts";
import { signIn } from "@/lib/auth/passwords";
import { emailSchema } from "@/lib/auth/people";
import { readJson } from "@/lib/http/input";

export const POST = signInRoute(async (request, db) => {
  const credentials = await readJson(
    request,
    z.object({ email: emailSchema, password: z.string().max(1_000) }),
  );
  return limitAttempts(request.headers, credentials.email, () => signIn(db, request.headers, credentials));
});
