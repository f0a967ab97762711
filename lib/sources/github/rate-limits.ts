import { setTimeout as sleep } from "node:timers/promises";
import { type Octokit, RequestError } from "octokit";
import { z } from "zod";
import { CrashdexError } from "@/lib/model/errors";
import { describeDuration } from "../remote/duration";
import type { RemoteOptions } from "../remote/options";
import type { Reply } from "./client";

const LONGEST_UNANNOUNCED_WAIT_S = 60;
const DEFAULT_WAIT_S = 60;
const MAX_WAITS = 5;

type Throttle = NonNullable<ConstructorParameters<typeof Octokit>[0]>["throttle"];
type Limit = { kind: "hourly" | "secondary"; seconds: number };
type RateLimits = { throttle: Throttle; around: (request: () => Promise<Reply>) => Promise<Reply> };

// The plugin spaces all POSTs a second apart, as GitHub asks for writes. Ours only read, one at a time.
const UNSPACED = { key: () => ({ schedule: () => Promise.resolve() }) };

const graphqlErrorsSchema = z.object({ errors: z.array(z.object({ type: z.string().optional() })) });

/** The throttling plugin says when a limit is hit. The waiting is done here, where it can be told and stopped. */
export function handleRateLimits({ onWait, signal }: RemoteOptions, hasToken: boolean): RateLimits {
  const found: Limit[] = [];
  const note = (kind: Limit["kind"]) => (seconds: number) => void found.push({ kind, seconds });

  async function wait({ kind, seconds }: Limit, attempt: number): Promise<void> {
    const reached = `GitHub's ${kind} rate limit is reached`;
    const advice = hasToken || kind === "secondary" ? "" : " Set GITHUB_TOKEN for a far higher limit.";
    if (attempt >= MAX_WAITS || (!onWait && seconds > LONGEST_UNANNOUNCED_WAIT_S)) {
      throw new CrashdexError(
        "rate-limited",
        `${reached}. Try again in ${describeDuration(seconds)}.${advice}`,
      );
    }
    const until = new Date(Date.now() + seconds * 1000).toISOString().slice(11, 16);
    onWait?.(`${reached}: waiting ${describeDuration(seconds)}, until ${until} UTC.${advice}`);
    await sleep(seconds * 1000, undefined, { signal });
    onWait?.(null);
  }

  return {
    throttle: {
      onRateLimit: note("hourly"),
      onSecondaryRateLimit: note("secondary"),
      write: UNSPACED as never,
    },
    async around(request) {
      for (let attempt = 0; ; attempt++) {
        let limit: Limit | undefined;
        try {
          const reply = await request();
          limit = limitInGraphql(reply);
          if (!limit) return reply;
        } catch (error) {
          limit = found.pop() ?? limitInStatus(error, attempt);
          if (!limit) throw error;
        }
        await wait({ ...limit, seconds: Math.max(1, limit.seconds) }, attempt);
      }
    },
  };
}

/** The plugin looks into GraphQL replies only at github.com's path, and for one of the error's spellings. */
function limitInGraphql({ data, headers }: Reply): Limit | undefined {
  const errors = graphqlErrorsSchema.safeParse(data).data?.errors ?? [];
  if (!errors.some((error) => error.type?.startsWith("RATE_LIMIT"))) return undefined;
  const seconds = Math.ceil(Number(headers["x-ratelimit-reset"]) - Date.now() / 1000) + 1;
  return { kind: "hourly", seconds: Number.isNaN(seconds) ? DEFAULT_WAIT_S : seconds };
}

/** The plugin knows a secondary limit by its wording alone. */
function limitInStatus(error: unknown, attempt: number): Limit | undefined {
  if (!(error instanceof RequestError)) return undefined;
  const retryAfter = Number(error.response?.headers["retry-after"]);
  if (error.status !== 429 && !(error.status === 403 && retryAfter)) return undefined;
  return { kind: "secondary", seconds: retryAfter || DEFAULT_WAIT_S * 2 ** attempt };
}
