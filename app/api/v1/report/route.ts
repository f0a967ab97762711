import { reportRequestSchema } from "@/lib/contract/report";
import { getDatabase } from "@/lib/db/client";
import { readQuery } from "@/lib/http/input";
import { route } from "@/lib/http/route";
import { getReportJson } from "@/lib/queries/get-report";

export const GET = route(async (request) =>
  getReportJson(await getDatabase(), readQuery(request, reportRequestSchema).key),
);
