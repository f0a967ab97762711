import type { GenericOAuthConfig, GenericOAuthUserInfo } from "better-auth/plugins/generic-oauth";
import ky from "ky";
import { z } from "zod";
import type { Database } from "@/lib/db/client";
import { settings } from "@/lib/settings";
import { admitReader, emailSchema, nameIfUnnamed } from "./people";

const discoverySchema = z.object({ userinfo_endpoint: z.url() });
const claimsSchema = z.object({
  sub: z.string(),
  name: z.string().optional().catch(undefined),
  email: emailSchema.optional().catch(undefined),
  // Amazon Cognito sends a string.
  email_verified: z.union([z.boolean(), z.stringbool()]).catch(false),
});
type Claims = z.infer<typeof claimsSchema>;

/** From the UserInfo endpoint, since an ID token need not say whether the address is verified. */
async function readClaims(discoveryUrl: string, accessToken: string): Promise<Claims> {
  const { userinfo_endpoint: endpoint } = discoverySchema.parse(await ky(discoveryUrl).json());
  const headers = { authorization: `Bearer ${accessToken}` };
  return claimsSchema.parse(await ky(endpoint, { headers, redirect: "error" }).json());
}

function isInAllowedDomain(email: string): boolean {
  return settings().CRASHDEX_OIDC_DOMAINS.some((domain) => email.endsWith(`@${domain}`));
}

export function oidcProvider(db: Database): GenericOAuthConfig | null {
  const {
    CRASHDEX_OIDC_ISSUER,
    CRASHDEX_OIDC_CLIENT_ID: clientId,
    CRASHDEX_OIDC_CLIENT_SECRET: clientSecret,
  } = settings();
  if (!CRASHDEX_OIDC_ISSUER || !clientId) return null;
  const issuer = CRASHDEX_OIDC_ISSUER.replace(/\/$/, "");
  const discoveryUrl = `${issuer}/.well-known/openid-configuration`;
  // A subject is unique only at its issuer, and an operator may move to another.
  const accountIdOf = (subject: unknown): string => `${issuer}#${String(subject)}`;

  async function readUser(accessToken: string): Promise<GenericOAuthUserInfo> {
    const { sub, name, email, email_verified: isVerified } = await readClaims(discoveryUrl, accessToken);
    // Many providers let people type in any address. With none, better-auth refuses the sign-in.
    if (!email || !isVerified) return { sub, emailVerified: false };
    // Someone whose address changed at the provider is still the same person.
    if (!(await db.account.count({ where: { providerId: "oidc", accountId: accountIdOf(sub) } }))) {
      if (isInAllowedDomain(email)) await admitReader(db, email, accountIdOf(sub));
      await nameIfUnnamed(db, email, name);
    }
    return { sub, name, email, emailVerified: true };
  }

  return {
    ...{ providerId: "oidc", discoveryUrl, clientId, clientSecret },
    authentication: "basic",
    scopes: ["openid", "email", "profile"],
    requireIdTokenVerification: true,
    disableSignUp: true,
    accountSubject: ({ profile }) => accountIdOf(profile.sub),
    getUserInfo: async ({ accessToken }) => (accessToken ? readUser(accessToken) : null),
  };
}
