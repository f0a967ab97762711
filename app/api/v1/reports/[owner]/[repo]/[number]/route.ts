import { getDatabase } from "@/lib/db/client";
import { route } from "@/lib/http/route";
import { getReportJson } from "@/lib/queries/get-report";

type Context = { params: Promise<{ owner: string; repo: string; number: string }> };

export const GET = route(async (_request, { params }: Context) => {
  const { owner, repo, number } = await params;
  return getReportJson(await getDatabase(), `${owner}/${repo}#${number}`);
});
