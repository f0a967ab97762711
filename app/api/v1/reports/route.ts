import { searchRequestSchema } from "@/lib/contract/search";
import { getDatabase } from "@/lib/db/client";
import { searchReports, toSearchJson } from "@/lib/queries/search-reports";
import { readQuery } from "@/lib/server/input";
import { route } from "@/lib/server/route";

export const GET = route(async (request) =>
  toSearchJson(await searchReports(await getDatabase(), readQuery(request, searchRequestSchema))),
);
