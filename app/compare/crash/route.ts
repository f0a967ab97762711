import { z } from "zod";
import { CrashdexError } from "@/lib/contract/errors";
import { getDatabase } from "@/lib/db/client";
import { readQuery } from "@/lib/http/input";
import { route } from "@/lib/http/route";
import { getReport } from "@/lib/queries/get-report";

const querySchema = z.object({ report: z.string(), crash: z.coerce.number().int().min(0) });

export const GET = route(async (request) => {
  const { report, crash } = readQuery(request, querySchema);
  const found = (await getReport(await getDatabase(), report))?.crashes[crash];
  if (!found)
    throw new CrashdexError("not-found", `${report} no longer has this crash. Look the paste up again.`);
  return found;
});
