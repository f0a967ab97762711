import { matchRequestSchema } from "@/lib/contract/match";
import { getDatabase } from "@/lib/db/client";
import { limitLookups } from "@/lib/http/client";
import { readJson } from "@/lib/http/input";
import { route } from "@/lib/http/route";
import { lookUp } from "@/lib/queries/look-up";

export const POST = route(async (request) => {
  await limitLookups(request);
  return lookUp(await getDatabase(), await readJson(request, matchRequestSchema));
});
