import { refuseCrossSite } from "@/lib/auth/origin";
import { bearerToken, requestViewer } from "@/lib/auth/request-viewer";
import type { Role, Viewer } from "@/lib/auth/roles";
import { getDatabase, type Database } from "@/lib/db/client";
import { CrashdexError } from "@/lib/model/errors";
import { route } from "./route";

type Rights = {
  role: Role;
  /** For what grants access: a leaked token must not be able to outlive its revocation. */
  refuseTokens?: boolean;
};

type Handler = ReturnType<typeof route>;

async function authenticate(db: Database, headers: Headers, refuseTokens = false): Promise<Viewer> {
  const token = bearerToken(headers);
  const viewer = await requestViewer(db, headers);
  if (!viewer) {
    const message = token ? "This API token is unknown or revoked." : "Sign in, or send an API token.";
    throw new CrashdexError("unauthenticated", message);
  }
  if (token && refuseTokens) throw new CrashdexError("forbidden", "An API token cannot do this. Sign in.");
  return viewer;
}

/** Every route that writes is made by this, or by `signInRoute`. app/api/guards.test.ts holds them to it. */
export function guarded(
  { role, refuseTokens }: Rights,
  handle: (request: Request, db: Database, viewer: Viewer) => Promise<object>,
): Handler {
  return signInRoute(async (request, db) => {
    const viewer = await authenticate(db, request.headers, refuseTokens);
    if (role === "admin" && viewer.role !== "admin") {
      throw new CrashdexError("forbidden", "Only an admin can do this.");
    }
    return handle(request, db, viewer);
  });
}

/** For the routes by which a stranger proves who they are. */
export function signInRoute(handle: (request: Request, db: Database) => Promise<object>): Handler {
  return route(async (request) => {
    refuseCrossSite(request.headers);
    return handle(request, await getDatabase());
  });
}
