import { publicOrigin } from "@/lib/auth/origin";
import { feedRequestSchema } from "@/lib/contract/search";
import { getDatabase } from "@/lib/db/client";
import { getFeed } from "@/lib/queries/get-feed";
import { writeFeed } from "@/lib/search";
import { readQuery } from "@/lib/server/input";
import { route } from "@/lib/server/route";

export const GET = route(async (request) => {
  const feed = await getFeed(await getDatabase(), readQuery(request, feedRequestSchema));
  const { pathname, search } = new URL(request.url);
  return new Response(writeFeed(feed, new URL(pathname + search, publicOrigin(request.headers))), {
    headers: { "content-type": "application/atom+xml; charset=utf-8" },
  });
});
