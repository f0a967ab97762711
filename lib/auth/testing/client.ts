import { randomUUID } from "node:crypto";
import { POST as welcome } from "@/app/api/auth/welcome/route";
import type { Database } from "@/lib/db/client";
import { CLIENT_ADDRESS_HEADER } from "@/lib/server/client";
import { findPerson, invitePerson } from "../people";
import type { Role } from "../roles";

export const HOST = "127.0.0.1:4567";
export const ORIGIN = `http://${HOST}`;
export const PASSWORD = "a long enough password";

export type Handler = (request: Request, context: never) => Promise<Response>;
export type Call = { method?: string; path?: string; body?: unknown; headers?: Record<string, string> };

/** Calls a route as the server would. Each call is from a new client, unless it says otherwise. */
export async function call(handler: Handler, { method = "POST", path = "/", body = {}, headers }: Call = {}) {
  const request = new Request(ORIGIN + path, {
    method,
    headers: { host: HOST, [CLIENT_ADDRESS_HEADER]: randomUUID(), ...headers },
    body:
      method === "GET"
        ? null
        : typeof body === "string" || body instanceof FormData
          ? body
          : JSON.stringify(body),
  });
  const response = await handler(request, { params: Promise.resolve({ key: ["a", "b", "1"] }) } as never);
  const cookies = response.headers.getSetCookie().map((cookie) => cookie.split(";")[0]);
  const json = await response.json().catch(() => null);
  return { status: response.status, headers: response.headers, cookie: cookies.join("; "), json };
}

export function tokenOf(link: string | null) {
  return new URL(link ?? "").searchParams.get("token");
}

/** Someone who was invited, chose a password and is signed in. */
export async function join(db: Database, name: string, role: Role = "maintainer") {
  const email = `${name}@example.org`;
  const token = tokenOf(await invitePerson(db, { email, role }, ORIGIN));
  const { cookie } = await call(welcome, { body: { token, name, email, password: PASSWORD } });
  return { ...(await findPerson(db, email)), headers: { cookie } };
}
