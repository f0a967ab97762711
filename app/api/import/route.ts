import { Readable } from "node:stream";
import type { ReadableStream } from "node:stream/web";
import { z } from "zod";
import { guarded } from "@/lib/server/guard";
import { readQuery } from "@/lib/server/input";
import { readStream } from "@/lib/sources/read-stream";
import { sourceRequestSchema } from "@/lib/sync/source-request";
import { importReports } from "@/lib/triage/import-reports";

/** `name` only labels the messages: it is never opened. */
const uploadSchema = z.object({
  name: z.string().max(500).default("The upload"),
  repo: sourceRequestSchema.shape.repo,
});

export const POST = guarded({ role: "maintainer" }, (request, db) => {
  const { name, repo } = readQuery(request, uploadSchema);
  const bytes = request.body ? Readable.fromWeb(request.body as ReadableStream) : Readable.from([]);
  return importReports(db, readStream(name, bytes, { repo }));
});
