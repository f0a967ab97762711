import { createHash } from "node:crypto";
import path from "node:path";
import { settings } from "@/lib/settings";

/** Where the history behind a git URL is kept between syncs. */
export function mirrorFolder(url: string): string {
  const name = createHash("sha256").update(url).digest("hex").slice(0, 16);
  return path.join(settings().CRASHDEX_DATA, "mirrors", `${name}.git`);
}
