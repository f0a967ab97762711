import type { IncomingMessage } from "node:http";

/** Only the last forwarded address is the proxy's own word: the client can write those before it. */
export function addressOf(request: IncomingMessage, trustsProxy: boolean): string {
  const forwarded =
    trustsProxy && request.headersDistinct["x-forwarded-for"]?.join().split(",").at(-1)?.trim();
  return forwarded || request.socket.remoteAddress || "unknown";
}
