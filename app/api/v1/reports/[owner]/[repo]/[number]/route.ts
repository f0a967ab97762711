import { getDatabase } from "@/lib/db/client";
import { getReportJson } from "@/lib/queries/get-report";
import { route } from "@/lib/server/route";

type Context = { params: Promise<{ owner: string; repo: string; number: string }> };

export const GET = route(async (_request, { params }: Context) => {
  const { owner, repo, number } = await params;
  return getReportJson(await getDatabase(), `${owner}/${repo}#${number}`);
});
