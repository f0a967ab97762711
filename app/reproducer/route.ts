import { getDatabase } from "@/lib/db/client";
import { readQuery } from "@/lib/http/input";
import { route } from "@/lib/http/route";
import { packDownload } from "@/lib/next-steps/pack-download";
import { getReproducer, reproducerQuerySchema } from "@/lib/queries/get-reproducer";

export const GET = route(async (request) => {
  const { files } = await getReproducer(await getDatabase(), readQuery(request, reproducerQuerySchema));
  const { name, bytes } = packDownload(files);
  const headers = {
    "content-type": "application/octet-stream",
    "content-disposition": `attachment; filename="${name}"`,
  };
  return new Response(bytes, { headers });
});
