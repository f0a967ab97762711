import { RateLimiterMemory } from "rate-limiter-flexible";
import { requestViewer } from "@/lib/auth/request-viewer";
import { getDatabase } from "@/lib/db/client";
import { CrashdexError } from "@/lib/model/errors";
import { settings } from "@/lib/settings";

/** The server sets this on every request, over whatever the client sent. */
export const CLIENT_ADDRESS_HEADER = "x-crashdex-client";

const shared = globalThis as { crashdexLookups?: RateLimiterMemory };

export function clientAddress(headers: Headers): string {
  return headers.get(CLIENT_ADDRESS_HEADER) ?? "unknown";
}

/** Counts one lookup against an anonymous client's allowance. */
export async function limitLookups(request: Request): Promise<void> {
  const points = settings().CRASHDEX_LOOKUPS_PER_MINUTE;
  if (points === 0) return;
  shared.crashdexLookups ??= new RateLimiterMemory({ points, duration: 60 });
  await shared.crashdexLookups.consume(clientAddress(request.headers)).catch(async () => {
    if (await requestViewer(await getDatabase(), request.headers)) return;
    throw new CrashdexError(
      "rate-limited",
      `One client may make ${points} lookups a minute. Wait, and try again.`,
    );
  });
}
