import { getDatabase } from "@/lib/db/client";
import { getStats } from "@/lib/queries/get-stats";
import { route } from "@/lib/server/route";

export const GET = route(async () => getStats(await getDatabase()));
