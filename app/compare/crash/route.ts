import { z } from "zod";
import { getDatabase } from "@/lib/db/client";
import { CrashdexError } from "@/lib/model/errors";
import { getReport } from "@/lib/queries/get-report";
import { readQuery } from "@/lib/server/input";
import { route } from "@/lib/server/route";

const querySchema = z.object({ report: z.string(), crash: z.coerce.number().int().min(0) });

export const GET = route(async (request) => {
  const { report, crash } = readQuery(request, querySchema);
  const found = (await getReport(await getDatabase(), report))?.crashes[crash];
  if (!found)
    throw new CrashdexError("not-found", `${report} no longer has this crash. Look the paste up again.`);
  return found;
});
