import { createHash } from "node:crypto";

/** Names what has no name of its own. Spacing is left out, since saving and copying change it. */
export function contentHash(text: string): string {
  return createHash("sha256").update(text.normalize().replace(/\s+/g, "")).digest("hex").slice(0, 16);
}
