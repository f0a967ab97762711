import { checkHealth } from "@/lib/db/check-health";
import { getDatabase } from "@/lib/db/client";
import { route } from "@/lib/server/route";
import { settings } from "@/lib/settings";

export const GET = route(async () => {
  await checkHealth(await getDatabase(), settings());
  return { status: "ok" };
});
