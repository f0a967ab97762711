import { z } from "zod";
import { getAuth, withCookies } from "@/lib/auth/auth";
import { hasGitHubSignIn } from "@/lib/auth/github-sign-in";
import { returnPath, signInPath } from "@/lib/auth/return-path";
import { CrashdexError } from "@/lib/model/errors";
import { signInRoute } from "@/lib/server/guard";
import { readJson } from "@/lib/server/input";
import { limitGitHubStarts } from "@/lib/server/limit-attempts";

export const POST = signInRoute(async (request, db) => {
  if (!hasGitHubSignIn()) throw new CrashdexError("forbidden", "Sign-in with GitHub is not set up here.");
  const { next } = await readJson(request, z.object({ next: z.string().max(2_000).optional() }));
  await limitGitHubStarts(request.headers);
  const auth = await getAuth(db, request.headers);
  const { headers, response } = await auth.api.signInSocial({
    body: { provider: "github", callbackURL: returnPath(next), errorCallbackURL: signInPath(next) },
    headers: request.headers,
    returnHeaders: true,
  });
  return withCookies(headers, { redirect: response.url });
});
