import { getDatabase } from "@/lib/db/client";
import { route } from "@/lib/http/route";
import { getStats } from "@/lib/queries/get-stats";

export const GET = route(async () => getStats(await getDatabase()));
