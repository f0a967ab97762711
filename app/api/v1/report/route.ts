import { reportRequestSchema } from "@/lib/contract/report";
import { getDatabase } from "@/lib/db/client";
import { getReportJson } from "@/lib/queries/get-report";
import { readQuery } from "@/lib/server/input";
import { route } from "@/lib/server/route";

export const GET = route(async (request) =>
  getReportJson(await getDatabase(), readQuery(request, reportRequestSchema).key),
);
