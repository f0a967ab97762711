import { createHash } from "node:crypto";
import { readdir, rm } from "node:fs/promises";
import path from "node:path";
import { settings } from "@/lib/settings";

/** Where the history behind a git URL is kept between syncs. */
export function mirrorFolder(url: string): string {
  const name = createHash("sha256").update(url).digest("hex").slice(0, 16);
  return path.join(settings().CRASHDEX_DATA, "mirrors", `${name}.git`);
}

/** Deletes the half-made clones that killed syncs left beside a mirror, and the mirror too unless it is kept. */
export async function clearMirror(url: string, { keep }: { keep: boolean }): Promise<void> {
  const { dir, base } = path.parse(mirrorFolder(url));
  for (const name of await readdir(dir).catch(() => [])) {
    if (!name.startsWith(base) || (keep && name === base)) continue;
    await rm(path.join(dir, name), { recursive: true, force: true, maxRetries: 3 });
  }
}
