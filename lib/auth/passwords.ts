import { isAPIError } from "better-auth/api";
import type { Database } from "@/lib/db/client";
import { CrashdexError } from "@/lib/model/errors";
import { getAuth, withCookies } from "./auth";

/** Turns better-auth's refusals into one message. A fault, such as a lost database, stays a fault. */
function refusedAs(refusal: CrashdexError): (error: unknown) => never {
  return (error) => {
    throw isAPIError(error) && error.statusCode < 500 ? refusal : error;
  };
}

/** The reply carries the session's cookie. */
export async function signIn(
  db: Database,
  headers: Headers,
  body: { email: string; password: string },
): Promise<Response> {
  const auth = await getAuth(db, headers);
  const result = await auth.api
    .signInEmail({ body, headers, returnHeaders: true })
    .catch(refusedAs(new CrashdexError("unauthenticated", "The address or the password is wrong.")));
  return withCookies(result.headers);
}

/** Also ends the person's other sessions. */
export async function changePassword(
  db: Database,
  headers: Headers,
  passwords: { currentPassword: string; newPassword: string },
): Promise<Response> {
  const auth = await getAuth(db, headers);
  const result = await auth.api
    .changePassword({ body: { ...passwords, revokeOtherSessions: true }, headers, returnHeaders: true })
    .catch(refusedAs(new CrashdexError("invalid-input", "The current password is wrong.")));
  return withCookies(result.headers);
}
