import { matchRequestSchema } from "@/lib/contract/match";
import { getDatabase } from "@/lib/db/client";
import { lookUp } from "@/lib/queries/look-up";
import { limitLookups } from "@/lib/server/client";
import { readJson } from "@/lib/server/input";
import { route } from "@/lib/server/route";

export const POST = route(async (request) => {
  await limitLookups(request);
  return lookUp(await getDatabase(), await readJson(request, matchRequestSchema));
});
