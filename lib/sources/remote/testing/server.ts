import { once } from "node:events";
import { createServer, type IncomingHttpHeaders, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { text } from "node:stream/consumers";
import { onTestFinished } from "vitest";
import type { SourceItem } from "../../items";

export type Asked = { method: string; url: URL; headers: IncomingHttpHeaders; body: string };
export type Answer = { status?: number; headers?: Record<string, string>; body?: string | Uint8Array };
/** A function in place of an answer takes the connection over, to stall or break it. */
export type Reply = Answer | ((response: ServerResponse) => void);
export type Handler = (asked: Asked) => Reply | Promise<Reply>;

/** Retries without a wait that a test would notice. */
export const QUICK = { backoffMs: 1 };

/** A server on loopback for the current test, which fails if the handler throws. */
export async function serve(handler: Handler) {
  const errors: unknown[] = [];
  const site = {
    origin: "",
    requests: [] as Asked[],
    /** Answers ahead of the handler, unless it returns nothing. */
    intercept: undefined as
      ((asked: Asked) => Reply | undefined | void | Promise<Reply | undefined | void>) | undefined,
    /** The paths asked for since the last call. */
    takePaths: () => site.requests.splice(0).map(({ url }) => url.pathname),
  };
  const server = createServer((request, response) => {
    void (async () => {
      const { method = "", headers } = request;
      const asked = { method, headers, url: new URL(site.origin + request.url), body: await text(request) };
      site.requests.push(asked);
      const reply = (await site.intercept?.(asked)) ?? (await handler(asked));
      if (typeof reply === "function") reply(response);
      else response.writeHead(reply.status ?? 200, reply.headers).end(reply.body);
    })().catch((error: unknown) => {
      errors.push(error);
      response.writeHead(400).end();
    });
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  site.origin = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  onTestFinished(() => {
    server.close().closeAllConnections();
    if (errors.length > 0) throw errors[0];
  });
  return site;
}

/** Gives `reply` for the next `count` requests that `matches` accepts. */
export function times(count: number, reply: Reply, matches: (asked: Asked) => boolean = () => true) {
  return (asked: Asked) => (matches(asked) && count-- > 0 ? reply : undefined);
}

/** A reader's items by kind, with its last cursor as the database would hand it back. */
export async function collect(source: AsyncIterable<SourceItem>) {
  const items: SourceItem[] = [];
  for await (const item of source) items.push(item);
  const threads = items.flatMap((item) => (item.type === "thread" ? item.thread : []));
  const cursors = items.flatMap((item) =>
    item.type === "checkpoint" ? [JSON.parse(JSON.stringify(item.cursor)) as unknown] : [],
  );
  return {
    items,
    threads,
    keys: threads.map(({ key }) => key),
    titles: threads.map(({ title }) => title),
    failures: items.flatMap((item) => (item.type === "failure" ? `${item.name}: ${item.reason}` : [])),
    cursors,
    cursor: cursors.at(-1),
  };
}
