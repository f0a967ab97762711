import { redirect } from "next/navigation";
import type { ReactNode } from "react";
import { NarrowPage } from "@/components/auth/narrow-page";
import { ProviderButtons } from "@/components/auth/provider-buttons";
import { RequestForm } from "@/components/auth/request-form";
import { Field, Input } from "@/components/ui/field";
import { Notice } from "@/components/ui/notice";
import { hasAdmin } from "@/lib/auth/invitations";
import { offeredProviders } from "@/lib/auth/providers";
import { returnPath } from "@/lib/auth/return-path";
import { currentAccess, currentViewer } from "@/lib/auth/viewer";
import { getDatabase } from "@/lib/db/client";

export const metadata = { title: "Sign in" };

/** By the codes that better-auth sends the browser back with. */
const REFUSALS = new Map([
  ["signup_disabled", "That account’s address has not been invited. Ask an admin for an invitation."],
  ["email_not_found", "That account has no verified address. Verify one there, and try again."],
  [
    "unable_to_link_account",
    "Another account has signed in with that address before. If it was yours, ask an admin to reset your password.",
  ],
]);

type Props = { searchParams: Promise<{ next?: string; error?: string }> };

export default async function SignInPage({ searchParams }: Props): Promise<ReactNode> {
  const { next, error } = await searchParams;
  const destination = returnPath(next);
  if (await currentViewer()) redirect(destination);
  const db = await getDatabase();
  const isClosed = (await currentAccess()) === "closed";
  return (
    <NarrowPage
      title={isClosed ? "Sign in to Crashdex" : "Sign in"}
      intro={
        isClosed
          ? "This server is private. An admin can invite you."
          : "Reading needs no account. Maintainers are invited by an admin."
      }
      footnote={
        <>
          Lost your password? An admin can reset it, as can <code>crashdex user reset-password</code>.
        </>
      }
    >
      {!(await hasAdmin(db)) && (
        <Notice tone="warn" title="There is no admin yet">
          Open the one-time link that the server printed when it started.
        </Notice>
      )}
      {error && <Notice tone="bad">{REFUSALS.get(error) ?? "Signing in did not finish. Try again."}</Notice>}
      <RequestForm url="/api/auth/sign-in" submit="Sign in" then={destination} isSignIn>
        <Field label="Email">
          <Input name="email" type="email" required autoFocus autoComplete="username" />
        </Field>
        <Field label="Password">
          <Input name="password" type="password" required autoComplete="current-password" />
        </Field>
      </RequestForm>
      <ProviderButtons providers={offeredProviders(db)} next={destination} />
    </NarrowPage>
  );
}
