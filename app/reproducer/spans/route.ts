import { z } from "zod";
import { getDatabase } from "@/lib/db/client";
import { highlight } from "@/lib/highlight/highlight";
import { getReproducer, reproducerQuerySchema } from "@/lib/queries/get-reproducer";
import { readQuery } from "@/lib/server/input";
import { route } from "@/lib/server/route";

const querySchema = reproducerQuerySchema.extend({ file: z.coerce.number().int().min(0) });

export const GET = route(async (request) => {
  const query = readQuery(request, querySchema);
  const file = (await getReproducer(await getDatabase(), query)).plan.files[query.file];
  return { spans: file ? await highlight(file.text, file.language) : "" };
});
