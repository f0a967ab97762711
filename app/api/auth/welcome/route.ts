import { acceptanceSchema, acceptInvitation } from "@/lib/auth/accept-invitation";
import { signInRoute } from "@/lib/auth/guard";
import { limitAttempts } from "@/lib/auth/limit-attempts";
import { signIn } from "@/lib/auth/passwords";
import { readJson } from "@/lib/http/input";

export const POST = signInRoute(async (request, db) => {
  const acceptance = await readJson(request, acceptanceSchema);
  const email = await limitAttempts(request.headers, acceptance.email, () =>
    acceptInvitation(db, acceptance),
  );
  return signIn(db, request.headers, { email, password: acceptance.password });
});
