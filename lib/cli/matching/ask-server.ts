import ky, { HTTPError } from "ky";
import { z } from "zod";
import { lookupSchema, type LookupJson, type MatchRequest } from "@/lib/contract/match";
import { CrashdexError, messageOf } from "@/lib/model/errors";

const errorSchema = z.object({ error: z.object({ message: z.string() }) });

async function explain(error: unknown): Promise<string> {
  if (!(error instanceof HTTPError)) return messageOf((error instanceof Error && error.cause) || error);
  const said = errorSchema.safeParse(await error.response.json().catch(() => null));
  return said.data?.error.message ?? `it answered with status ${error.response.status}`;
}

/** Asks another Crashdex. Past its rate limit this waits, since a folder may hold more logs than that. */
export async function askServer(server: URL, request: MatchRequest): Promise<LookupJson> {
  const name = server.origin;
  let body: string;
  try {
    body = await ky
      .post("api/v1/match", {
        prefixUrl: server,
        json: request,
        timeout: 60_000,
        retry: { limit: 2, methods: ["post"], statusCodes: [429, 502, 503, 504], maxRetryAfter: 120_000 },
      })
      .text();
  } catch (error) {
    throw new CrashdexError("unavailable", `The lookup at ${name} failed: ${await explain(error)}`);
  }
  try {
    const lookup: unknown = JSON.parse(body);
    lookupSchema.parse(lookup);
    // As it came, with any fields that a newer server adds.
    return lookup as LookupJson;
  } catch {
    throw new CrashdexError("unavailable", `${name} did not answer as Crashdex does. Check --server.`);
  }
}
