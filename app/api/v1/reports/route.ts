import { searchRequestSchema } from "@/lib/contract/search";
import { getDatabase } from "@/lib/db/client";
import { readQuery } from "@/lib/http/input";
import { route } from "@/lib/http/route";
import { searchReports, toSearchJson } from "@/lib/queries/search-reports";

export const GET = route(async (request) =>
  toSearchJson(await searchReports(await getDatabase(), readQuery(request, searchRequestSchema))),
);
