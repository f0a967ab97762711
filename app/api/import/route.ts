import { z } from "zod";
import { messageOf } from "@/lib/model/errors";
import { guarded } from "@/lib/server/guard";
import { readQuery } from "@/lib/server/input";
import { readUploads } from "@/lib/server/read-uploads";
import { pairRest } from "@/lib/sources/json/pair-rest";
import { readPieces } from "@/lib/sources/read-stream";
import { sourceRequestSchema } from "@/lib/sync/source-request";
import { importReports } from "@/lib/triage/import-reports";

/** A name only labels the messages: it is never opened. */
const uploadSchema = z.object({
  name: z.string().max(500).default("The upload"),
  repo: sourceRequestSchema.shape.repo,
  asksFirst: z.stringbool().optional(),
});

export const POST = guarded({ role: "maintainer" }, (request, db) => {
  const { name, repo, asksFirst } = readQuery(request, uploadSchema);
  async function* pieces(): ReturnType<typeof readPieces> {
    try {
      for await (const upload of readUploads(request, name))
        yield* readPieces(upload.name, upload.bytes, { repo });
    } catch (error) {
      yield { type: "failure", name, reason: messageOf(error) };
    }
  }
  return importReports(db, pairRest(pieces()), { asksFirst });
});
