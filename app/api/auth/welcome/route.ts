import { acceptanceSchema, acceptInvitation } from "@/lib/auth/accept-invitation";
import { signIn } from "@/lib/auth/passwords";
import { signInRoute } from "@/lib/server/guard";
import { readJson } from "@/lib/server/input";
import { limitAttempts } from "@/lib/server/limit-attempts";

export const POST = signInRoute(async (request, db) => {
  const acceptance = await readJson(request, acceptanceSchema);
  const email = await limitAttempts(request.headers, acceptance.email, () =>
    acceptInvitation(db, acceptance),
  );
  return signIn(db, request.headers, { email, password: acceptance.password });
});
