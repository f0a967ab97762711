import { reportRequestSchema } from "@/lib/contract/report";
import { getDatabase } from "@/lib/db/client";
import { getComment } from "@/lib/queries/comment/get-comment";
import { limitLookups } from "@/lib/server/client";
import { readQuery } from "@/lib/server/input";
import { route } from "@/lib/server/route";

export const GET = route(async (request) => {
  await limitLookups(request);
  return getComment(await getDatabase(), readQuery(request, reportRequestSchema).key);
});
