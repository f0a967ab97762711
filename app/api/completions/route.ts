import { z } from "zod";
import { getDatabase } from "@/lib/db/client";
import { completeValue } from "@/lib/queries/complete-value";
import { isValueFilter } from "@/lib/search";
import { readQuery } from "@/lib/server/input";
import { route } from "@/lib/server/route";

const requestSchema = z.object({ name: z.string(), typed: z.string().default("") });

/** For the search box, and no part of the public API. */
export const GET = route(async (request) => {
  const { name, typed } = readQuery(request, requestSchema);
  return isValueFilter(name) ? completeValue(await getDatabase(), name, typed) : [];
});
