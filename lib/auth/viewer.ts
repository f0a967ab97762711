import { headers } from "next/headers";
import { redirect } from "next/navigation";
import { cache } from "react";
import { getDatabase } from "@/lib/db/client";
import { signInPath } from "./return-path";
import type { Viewer } from "./roles";
import { sessionViewer } from "./session-viewer";

export type { Viewer };

/** Who is looking at the page being rendered. */
export const currentViewer = cache(async (): Promise<Viewer | null> => {
  const requestHeaders = new Headers(await headers());
  return requestHeaders.has("cookie") ? sessionViewer(await getDatabase(), requestHeaders) : null;
});

/** For maintainers' pages: sends anyone else to sign in, and then back to `path`. */
export async function requireViewer(path: string): Promise<Viewer> {
  return (await currentViewer()) ?? redirect(signInPath(path));
}
