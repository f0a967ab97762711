import { InvalidArgumentError } from "commander";
import ky, { HTTPError } from "ky";
import { z } from "zod";
import { crashSchema } from "@/lib/contract/crash";
import {
  lookupSchema,
  type LookupJson,
  type MatchedCrashJson,
  type MatchRequest,
  NOVELTY_OF,
} from "@/lib/contract/match";
import { CrashdexError, messageOf } from "@/lib/model/errors";
import { settings } from "@/lib/settings";

const errorSchema = z.object({ error: z.object({ message: z.string() }) });

export function parseServer(text: string): URL {
  if (/^https?:\/\//i.test(text) && URL.canParse(text)) return new URL(text);
  throw new InvalidArgumentError("Give an address that starts with http:// or https://.");
}

async function explain(error: unknown): Promise<string> {
  if (!(error instanceof HTTPError)) return messageOf((error instanceof Error && error.cause) || error);
  const said = errorSchema.safeParse(await error.response.json().catch(() => null));
  return said.data?.error.message ?? `it answered with status ${error.response.status}`;
}

function authorization(): string {
  const token = settings().CRASHDEX_TOKEN;
  if (token && /^[!-~]+$/.test(token)) return `Bearer ${token}`;
  throw new CrashdexError(
    "unauthenticated",
    "Set CRASHDEX_TOKEN to an API token from the server's Account page.",
  );
}

type Call = { path: string; json?: object; isPrivate?: boolean };

/** Calls another Crashdex. Past its rate limit this waits, since a folder may hold more logs than that. */
export async function callServer<Reply>(server: URL, call: Call, schema: z.ZodType<Reply>): Promise<Reply> {
  const { path, json, isPrivate } = call;
  const headers = isPrivate ? { authorization: authorization() } : {};
  // A write whose answer was lost may have been made, and must not count twice.
  const limit = isPrivate && json ? 0 : 2;
  let body: string;
  try {
    body = await ky(path, {
      ...{ prefixUrl: server, method: json ? "post" : "get", json, headers, timeout: 60_000 },
      retry: { limit, methods: ["get", "post"], statusCodes: [429, 502, 503, 504], maxRetryAfter: 120_000 },
    }).text();
  } catch (error) {
    const what = isPrivate ? "request to" : "lookup at";
    throw new CrashdexError("unavailable", `The ${what} ${server.origin} failed: ${await explain(error)}`);
  }
  try {
    const reply: unknown = JSON.parse(body);
    schema.parse(reply);
    // As it came, with any fields that a newer server adds.
    return reply as Reply;
  } catch {
    throw new CrashdexError(
      "unavailable",
      `${server.origin} did not answer as Crashdex does. Check --server.`,
    );
  }
}

/** What every release's server answers. */
const firstLookupSchema = lookupSchema.extend({
  crashes: z.array(crashSchema.extend({ matches: z.array(z.object({ verdict: z.string() })) })),
});

/** Fills the fields that a server of the first release does not send. */
function withLaterFields(crash: MatchedCrashJson): MatchedCrashJson {
  const { signature, matches, answer } = crash;
  if ((crash as Partial<MatchedCrashJson>).novelty) return crash;
  return {
    ...crash,
    ...{ count: 1, identity: signature, label: signature, advice: [] },
    novelty: answer?.outcome === "has-fix" ? "new" : NOVELTY_OF[matches[0]?.verdict ?? "related"],
    matches: matches.map((match) => ({ ...match, buildHasFix: false })),
    answer: answer && { ...answer, lines: [answer.sentence], notes: [], cherryPick: null, refs: [] },
    doubt: answer ? null : { headline: "No confident match.", fixes: [] },
  };
}

export async function askServer(server: URL, request: MatchRequest): Promise<LookupJson> {
  const call = { path: "api/v1/match", json: request };
  const lookup = (await callServer(server, call, firstLookupSchema)) as LookupJson;
  return { ...lookup, crashes: lookup.crashes.map(withLaterFields) };
}
