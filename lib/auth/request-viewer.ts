import type { Database } from "@/lib/db/client";
import type { Viewer } from "./roles";
import { sessionViewer } from "./session-viewer";
import { tokenViewer } from "./tokens";

/** Other schemes belong to a proxy in front, such as one that asks for a password of its own. */
export function bearerToken(headers: Headers): string | undefined {
  return /^Bearer +(\S+)/i.exec(headers.get("authorization") ?? "")?.[1];
}

/** Who sent a request, by its API token or else its session. A request with neither costs no query. */
export function requestViewer(db: Database, headers: Headers): Promise<Viewer | null> {
  const token = bearerToken(headers);
  return token ? tokenViewer(db, token) : sessionViewer(db, headers);
}
