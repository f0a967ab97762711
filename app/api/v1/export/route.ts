import { Readable } from "node:stream";
import { exportRequestSchema } from "@/lib/contract/search";
import { getDatabase } from "@/lib/db/client";
import { exportReports } from "@/lib/queries/export-reports";
import { writeExport } from "@/lib/search";
import { readQuery } from "@/lib/server/input";
import { route } from "@/lib/server/route";

const CONTENT_TYPES = { csv: "text/csv; charset=utf-8", json: "application/json" };

export const GET = route(async (request) => {
  const { format, ...search } = readQuery(request, exportRequestSchema);
  const pages = await exportReports(await getDatabase(), search);
  const bytes = Readable.from(writeExport(format, pages), { objectMode: false });
  return new Response(Readable.toWeb(bytes) as ReadableStream<Uint8Array>, {
    headers: {
      "content-type": CONTENT_TYPES[format],
      "content-disposition": `attachment; filename="crashdex-reports.${format}"`,
    },
  });
});
