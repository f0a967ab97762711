import { getAuth } from "@/lib/auth/auth";
import { getDatabase } from "@/lib/db/client";
import { route } from "@/lib/server/route";

/** GitHub sends the browser here, so it is cross-site by nature. better-auth checks its `state` instead. */
export const GET = route(async (request) => {
  const auth = await getAuth(await getDatabase(), request.headers);
  return auth.handler(request);
});
