import type { Account, Auth, BetterAuthOptions } from "better-auth";
import { prismaAdapter } from "better-auth/adapters/prisma";
import { betterAuth } from "better-auth/minimal";
import { genericOAuth } from "better-auth/plugins/generic-oauth";
import { LRUCache } from "lru-cache";
import type { Database } from "@/lib/db/client";
import { publicOrigin } from "./origin";
import { PROVIDERS, type ProviderId } from "./providers";
import { sessionSecret } from "./secrets";

export const COOKIE_PREFIX = "crashdex";
const SESSION_SECONDS = 30 * 24 * 60 * 60;

/** An address may pass to someone else, who is then another account at the same provider. */
async function hasOtherAccount(db: Database, { userId, providerId, accountId }: Account): Promise<boolean> {
  // An OpenID Connect account's id is ISSUER#SUBJECT, and an operator may move to another issuer.
  const issuer = accountId.slice(0, accountId.indexOf("#") + 1);
  return (await db.account.count({ where: { userId, providerId, accountId: { startsWith: issuer } } })) > 0;
}

function authOptions(
  db: Database,
  baseURL: string,
  secret: string,
  provider?: ProviderId,
): BetterAuthOptions {
  const config = provider && PROVIDERS[provider].configure(db);
  return {
    baseURL,
    secret,
    database: prismaAdapter(db, { provider: "postgresql" }),
    emailAndPassword: { enabled: true, disableSignUp: true },
    plugins: config ? [genericOAuth({ config: [config] })] : [],
    // Pages cannot set cookies, so a session has a fixed life.
    session: { expiresIn: SESSION_SECONDS, disableSessionRefresh: true },
    account: { updateAccountOnSignIn: false },
    databaseHooks: {
      account: {
        create: {
          async before(account) {
            if (await hasOtherAccount(db, account)) return false;
            // A provider only says who someone is, so its tokens are not kept.
            return { data: { ...account, accessToken: null, refreshToken: null, idToken: null } };
          },
        },
      },
    },
    onAPIError: { errorURL: "/sign-in" },
    advanced: { cookiePrefix: COOKIE_PREFIX, ipAddress: { disableIpTracking: true } },
    // limit-attempts.ts does this, by the same idea of a client as the rest of the server.
    rateLimit: { enabled: false },
    telemetry: { enabled: false },
    logger: { disabled: true },
  };
}

const instances = new LRUCache<string, Auth>({ max: 16 });

/**
 * better-auth for the address that a request came to. Its HTTP handler is never mounted whole: the routes
 * in app/api/auth call the few operations that Crashdex offers, so nothing else of it can be reached.
 * Only a provider's own routes name it, so that sessions and passwords work while it is down.
 */
export async function getAuth(db: Database, headers: Headers, provider?: ProviderId): Promise<Auth> {
  // The secret is read each time, since a restore may replace it under a running server.
  const [origin, secret] = [publicOrigin(headers), await sessionSecret(db)];
  const key = [origin, secret, provider].join(" ");
  const auth = instances.get(key) ?? betterAuth(authOptions(db, origin, secret, provider));
  instances.set(key, auth);
  return auth;
}

/** Passes on the cookies that better-auth set, but not its body, which holds the session's token. */
export function withCookies(from: Headers, body: object = {}): Response {
  return Response.json(body, { headers: from.getSetCookie().map((cookie) => ["set-cookie", cookie]) });
}
